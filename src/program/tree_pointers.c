#define _DEFAULT_SOURCE /* for mincore */
#define _DARWIN_C_SOURCE
#include "program/tree_pointers.h"

#include "base/status.h"
#include "tree/probe.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Nothing lies below LOW_MEMORY. The decoy is not 0, which a tree may test for. */
enum { DECOY = 4096, LOW_MEMORY = 4 << 20, FOLLOWED = 42, LONGEST_SECONDS = 2 };

/* A GPU's driver reserves wide ranges at round addresses, so to be mapped is too little. */
static bool is_resident(uintptr_t address) {
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    unsigned char state = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel is only asked about it
    void *start = (void *)(address - address % page);
    return address >= LOW_MEMORY && mincore(start, 1, (void *)&state) == 0 && (state & 1);
}

/* The index of the first word from `word` on that looks like an address, or `count`. */
static size_t next_address(const unsigned char *data, size_t word, size_t count) {
    for (uintptr_t value = 0; word < count; word++) {
        memcpy(&value, data + word * sizeof value, sizeof value);
        if (is_resident(value))
            break;
    }
    return word;
}

static void leave(int signal, siginfo_t *info, void *unused) {
    (void)unused;
    _exit(signal == SIGSEGV && (uintptr_t)info->si_addr - DECOY < LOW_MEMORY ? FOLLOWED : 0);
}

/* A spoilt number may crash a sound tree, or hold it in a loop: that must end it silently. */
static bool end_on_faults(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    struct sigaction action = {.sa_sigaction = leave, .sa_flags = SA_SIGINFO};
    bool is_set =
        sigemptyset(&action.sa_mask) == 0 && sigprocmask(SIG_SETMASK, &action.sa_mask, NULL) == 0;
    for (size_t i = 0; is_set && i < sizeof signals / sizeof *signals; i++)
        is_set = sigaction(signals[i], &action, NULL) == 0;
    alarm(LONGEST_SECONDS);
    return is_set;
}

static size_t word_count(const grove_tree_search *search) {
    return search->data_size / sizeof(uintptr_t);
}

static _Noreturn void walk_with_decoys(const grove_tree_search *search) {
    const uintptr_t decoy = DECOY;
    const size_t count = word_count(search);
    uint32_t fingerprint = 0;
    for (size_t word = 0; (word = next_address(search->data, word, count)) < count; word++)
        memcpy((unsigned char *)search->data + word * sizeof decoy, &decoy, sizeof decoy);
    if (end_on_faults())
        (void)grove_tree_check_rules(search, &fingerprint);
    _exit(0);
}

static bool walk_in_a_child(const grove_tree_search *search, int *ending) {
    const pid_t child = fork();
    if (child == 0)
        walk_with_decoys(search);
    while (child > 0 && waitpid(child, ending, 0) < 0)
        if (errno != EINTR)
            return false;
    return child > 0;
}

grove_status cli_tree_refuse_pointers(const grove_problem *problem) {
    const grove_tree_search *search = (const grove_tree_search *)problem;
    if (next_address(search->data, 0, word_count(search)) == word_count(search))
        return GROVE_OK;
    /* If a launcher has left SIGCHLD ignored, the child's status would be lost. */
    struct sigaction usual = {.sa_handler = SIG_DFL}, before;
    int ending = 0;
    if (sigemptyset(&usual.sa_mask) != 0 || sigaction(SIGCHLD, &usual, &before) != 0 ||
        !walk_in_a_child(search, &ending) || sigaction(SIGCHLD, &before, NULL) != 0)
        return GROVE_FAIL(GROVE_FAILED, "cannot try the tree's data for pointers: %s",
                          strerror(errno));
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == FOLLOWED)
        return GROVE_TREE_BREACH(search,
                                 "its data holds a pointer; keep an array of a fixed size there");
    return GROVE_OK;
}
