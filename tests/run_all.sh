#!/usr/bin/env bash
# Runs the suites of `make test-all`, or those named, and adds up their closing lines.
#
#   tests/run_all.sh [quick] [slow] [address] [thread] [aarch64]
set -u

BUILD=${BUILD:-build} MAKE=${MAKE:-make}
passed=0 failed=0 skipped=0
logs=$(mktemp -d) || exit

clean_up() {
    local job
    for job in $(jobs -p); do
        kill -- "-$job" 2>/dev/null
    done
    rm -rf "$logs"
}
trap clean_up EXIT

# variant NAME SETTING...: the quick suite in another build. It leaves out the cases that need what
# that build is without, since the quick suite has answered for them.
variant() {
    TEST_SKIPS=ignore "$MAKE" test BUILD="$BUILD/$1" GPU=none MPI=0 TEST_JOBS=1 "${@:2}"
}

lacking() {
    if [[ ${TEST_SKIPS:-} == gpu ]]; then
        printf '%s\n' "FAIL this suite $*" "0 passed, 1 failed, 0 skipped"
    else
        printf '%s\n' "skip this suite: $*" "0 passed, 0 failed, 1 skipped"
    fi
}

# sanitized NAME SANITIZERS SETTING...
sanitized() {
    if echo 'int main(void) { return 0; }' | ${CC:-cc} -fsanitize="$2" -x c - -o "$logs/$1.probe" &&
        "$logs/$1.probe"; then
        # hwloc's PCI plugin can take minutes to load under a sanitizer.
        HWLOC_PLUGINS_BLACKLIST=hwloc_pci \
            variant "$1" SANITIZE="$2" CFLAGS='-O2 -g1' CXXFLAGS='-O1 -g1' "${@:3}"
    else
        lacking "needs a compiler and a system that support -fsanitize=$2"
    fi
}

emulated_aarch64() {
    if command -v aarch64-linux-gnu-gcc >/dev/null && command -v qemu-aarch64 >/dev/null; then
        TEST_WRAPPER='qemu-aarch64 -L /usr/aarch64-linux-gnu' variant aarch64 \
            CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 HWLOC=0 EMULATOR=0 SCRIPTS=0 \
            AREA="backtrack base checkpoint cli engine lattice pool ranks topology tree"
    else
        lacking "needs aarch64-linux-gnu-gcc and qemu-aarch64"
    fi
}

run_suite() {
    printf '\n--- %s\n' "$1"
    case $1 in
    quick) "$MAKE" test ;;
    slow) "$MAKE" test-slow ;;
    address) sanitized address address,undefined ;;
    thread)
        # libgomp hides its locks from it. A snapshot holds every worker's, and the search for
        # deadlocks gives up at 64.
        TSAN_OPTIONS=detect_deadlocks=0 sanitized thread thread OPENMP=0 HWLOC=0 EMULATOR=0 \
            AREA="base checkpoint engine flowshop library pool program ranks scale tree"
        ;;
    aarch64) emulated_aarch64 ;;
    esac 2>&1
}

# A suite with no closing line did not build; one with no case in it has failed too.
add_up() {
    local ok bad left
    read -r ok _ bad _ left _ < <(grep -aE '^[0-9]+ passed, ' "$logs/$1" || echo 0 _ 0 _ 0)
    ((ok + bad + left > 0)) || bad=1
    passed=$((passed + ok)) failed=$((failed + bad)) skipped=$((skipped + left))
}

(($#)) || set -- quick slow address thread aarch64
in_turn=() alongside=()
for name in "$@"; do
    case $name in
    quick | slow) in_turn+=("$name") ;;
    address | thread | aarch64) alongside+=("$name") ;;
    *)
        echo "there is no suite \"$name\"; choose from quick, slow, address, thread and aarch64" >&2
        exit 2
        ;;
    esac
done

# Tests run one at a time and often sleep, so suites with builds of their own run alongside.
set -m
for name in ${alongside[@]+"${alongside[@]}"}; do
    run_suite "$name" >"$logs/$name" </dev/null &
done
set +m
for name in ${in_turn[@]+"${in_turn[@]}"}; do
    run_suite "$name" | tee "$logs/$name"
done
wait
for name in ${alongside[@]+"${alongside[@]}"}; do
    cat "$logs/$name"
done
for name in "$@"; do
    add_up "$name"
done

printf '\n--- all suites (%d s)\n' "$SECONDS"
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0))
