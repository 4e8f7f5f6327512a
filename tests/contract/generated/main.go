// With no argument: for each line "TYPE JSON", reads the JSON as that generated type, and prints it as the
// type writes it. With a server's URL: plays a whole match there. The test writes `models`.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	tatami "clients/ninjato"
)

func check(err error, where string) {
	if err != nil {
		fmt.Fprintln(os.Stderr, where, err)
		os.Exit(1)
	}
}

func echo() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<24)
	for lines.Scan() {
		name, text, _ := strings.Cut(lines.Text(), " ")
		value := models[name]()
		check(json.Unmarshal([]byte(text), value), name)
		check(json.NewEncoder(os.Stdout).Encode(value), name)
	}
}

func play(url string) {
	settings := tatami.NewConfiguration()
	settings.Servers = tatami.ServerConfigurations{{URL: url}}
	client := tatami.NewAPIClient(settings)
	guest, _, err := client.AccountsAPI.CreateAccount(context.Background()).AccountRequest(tatami.AccountRequest{}).Execute()
	check(err, "createAccount")
	signed := context.WithValue(context.Background(), tatami.ContextAccessToken, guest.Token)
	request := tatami.NewMatchRequest("ninjato", []string{"me", "me"})
	match, _, err := client.MatchesAPI.CreateMatch(signed).MatchRequest(*request).Execute()
	check(err, "createMatch")
	for match.Status == "running" {
		action := match.LegalActions[int(match.Version)%len(match.LegalActions)]
		match, _, err = client.MatchesAPI.Act(signed, match.Id).Move(*tatami.NewMove(match.Version, action)).Execute()
		check(err, "act "+action.Type)
	}
	_, _, err = client.MatchesAPI.GetMatch(signed, "none").Execute()
	fmt.Println(match.Status, err.(*tatami.GenericOpenAPIError).Model().(tatami.Problem).Code)
}

func main() {
	if len(os.Args) > 1 {
		play(os.Args[1])
	} else {
		echo()
	}
}
