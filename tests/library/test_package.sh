#!/usr/bin/env bash
. tests/ranks/support.sh

readonly LANGFORD=$BUILD/examples/langford PACKAGE=$BUILD/package
readonly SHARED_LIBRARY=$PACKAGE/libgrove.so.1

the_example_counts() {
    capture "$LANGFORD" "$1" --quiet
    check_status 0
    check_equal "$stdout$stderr" $((2 * $2))
}

the_example_runs_on_ranks() {
    launch shared -np 2 "$LANGFORD" 11 --checkpoint "$scratch/run.ckpt" --quiet
    check_status 0
    check_equal "$stdout" 35584
    check_contains "$(<"$scratch/run.ckpt")" "job langford 11"
}

runs_on_the_callers_communicators() {
    launch shared -np 3 "$BUILD/tests/library/tool_halves_mpi"
    check_equal "$stdout" ""
    check_status 0
}

the_library_never_prints_or_exits() {
    check_equal "$(nm -u "$PACKAGE/libgrove.a" |
        grep -Ew 'stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|_?[eE]xit|abort|sigaction')" ""
}

needs_the_shared_library() {
    [[ -e $SHARED_LIBRARY ]] || skip "needs the shared library"
}

the_shared_library_exports_the_public_names() {
    needs_the_shared_library
    local declared defined
    declared=$(grep -ohE '\bgrove_[a-z_0-9]+\(' include/grove/*.h | tr -d '(' | sort -u)
    defined=$(nm --defined-only --extern-only "$PACKAGE/libgrove.a" | awk '{ print $3 }' | sort -u)
    check_equal "$(nm --dynamic --defined-only "$SHARED_LIBRARY" | awk '{ print $3 }' | sort)" \
        "$(comm -12 <(echo "$declared") <(echo "$defined"))"
}

# Programs that are already built rely on these, so a change needs a new soname.
the_structs_are_those_of_the_soname() {
    cc -std=c11 -Iinclude -fsyntax-only -x c - <<'END'
#include <grove/tree.h>
#define SIZE(type, bytes) _Static_assert(sizeof(void *) != 8 || sizeof(type) == bytes, #type);
SIZE(grove_options, 88)
SIZE(grove_answer, 4176)
SIZE(grove_problem, 96)
SIZE(grove_problem_calls, 128)
SIZE(grove_batch, 56)
SIZE(grove_tree, 112)
END
}

the_headers_stand_alone() {
    local header
    for header in include/grove/*.h; do
        cc -std=c99 -pedantic -Werror -Iinclude -fsyntax-only -x c "$header"
    done
}

# offered WORD...: what completes the last of them.
offered() {
    COMP_WORDS=(grove "$@") COMP_CWORD=$#
    _grove
    echo "${COMPREPLY[*]}"
}

completes_a_line() {
    # shellcheck source=packaging/completion.sh
    . "$PACKAGE/completion/grove"
    cd "$scratch"
    touch run.ckpt
    check_equal "$(offered que)" queens
    check_equal "$(offered queens 8 --method '')" "lattice backtrack tree"
    check_equal "$(offered queens 8 --method = b)" backtrack
    check_equal "$(offered queens 8 --threads '')" ""
    check_equal "$(offered queens 8 --checkpoint r)" run.ckpt
    check_equal "$(offered resume r)" run.ckpt
    check_equal "$(offered status --meth)" ""
    check_equal "$(offered queens 8 --shard '')" ""
    check_equal "$(offered merge --out r)" run.ckpt
    check_equal "$(offered scale q)" queens
    check_equal "$(offered scale r)" run.ckpt
    check_equal "$(offered scale queens 8 --meth)" --method
}

# The help's entries are its lines that are indented by two.
entries() {
    "$GROVE" "$@" --help | sed -En 's/^  ([-a-zA-Z]+).*/\1/p'
}

all_of_the_help_is_in_the_manual_and_completes() {
    local manual command option
    # shellcheck source=packaging/completion.sh
    . "$PACKAGE/completion/grove"
    manual=$(sed 's/\\-/-/g; s/\\&//g' "$PACKAGE/grove.1")
    for option in $(entries); do
        check_contains "$manual" "\\fB$option\\fR"
    done
    for command in $(entries | grep -v ^-); do
        for option in $(entries "$command" | grep ^-); do
            check_contains "${_grove_options[$command]} " " $option "
        done
    done
}

run the_example_counts 1 0
run the_example_counts 8 150
run the_example_counts 12 108144
run the_example_runs_on_ranks
run runs_on_the_callers_communicators
run the_library_never_prints_or_exits
run the_shared_library_exports_the_public_names
run the_structs_are_those_of_the_soname
run the_headers_stand_alone
run completes_a_line
run all_of_the_help_is_in_the_manual_and_completes
finish
