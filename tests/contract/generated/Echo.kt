// For each line "CLASS JSON", reads the JSON as that generated class, and prints it as the class writes it.
import tatami.infrastructure.Serializer

fun main() {
    tolerateUnknownValues()
    for (line in generateSequence(::readLine)) {
        val (name, json) = line.split(" ", limit = 2)
        println(Serializer.gson.toJson(Serializer.gson.fromJson(json, Class.forName(name))))
    }
}
