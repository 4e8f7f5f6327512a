# Sourced by the scripts beside it. `install_dependencies [--no-dev]` brings .venv in line with uv.lock.
# Kept to what bash 3.2 knows, since that is what macOS has.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
tools=$root/.tools
uv_version=0.13.15

fail() {
    echo "tatami: $*" >&2
    exit 1
}

find_python() {
    local name
    for name in "$venv/bin/python" python3 python3.13 python3.12 python3.11 python3.14 python; do
        "$name" -c 'import sys; assert sys.version_info >= (3, 11); print(sys._base_executable)' 2>/dev/null && return
    done
    fail "Python 3.11 or later is needed, and none is on PATH."
}

# Sets `uv`: our own copy, which pip puts in .tools, or else the machine's.
find_uv() {
    uv=$tools/bin/uv
    "$uv" --version >/dev/null 2>&1 && return
    echo "Installing uv into $tools ..." >&2
    PIP_REQUIRE_VIRTUALENV=0 PIP_USER=0 PIP_ROOT_USER_ACTION=ignore "$python" "$root/scripts/run_pip.py" install \
        --quiet --disable-pip-version-check --upgrade --target "$tools" "uv==$uv_version" >&2 && return
    uv=$(command -v uv) || fail "pip could not install uv, for the reason above."
}

install_dependencies() {
    local python uv
    python=$(find_python) || exit
    find_uv
    # --inexact, so that serving does not remove what testing installed.
    set -- env -u VIRTUAL_ENV UV_PROJECT_ENVIRONMENT="$venv" \
        "$uv" sync --project "$root" --python "$python" --frozen --inexact --quiet "$@"
    "$@" --check 2>/dev/null && return
    echo "Installing the dependencies into $venv ..." >&2
    "$@" --compile-bytecode || fail "Could not install the dependencies."
}

# install_packages PROGRAM:PACKAGE...  Installs Debian's package for each program, or path, that is missing.
install_packages() {
    local pair sudo="" missing=()
    for pair in "$@"; do
        PATH=$PATH:/usr/sbin command -v "${pair%:*}" >/dev/null || compgen -G "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
