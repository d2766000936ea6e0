#include "program/relay.h"

#include "base/clock.h"
#include "base/monitor.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_WAITING_BYTES = 1 << 16 };

static const double SETTLING_SECONDS = 0.3;

typedef struct message {
    struct message *next;
    int file;
    size_t size;
    char text[];
} message;

static struct {
    grove_monitor monitor; /* guards the rest, once it is made */
    bool carries_stdout, has_thread, is_ending, is_blocked, lost_stdout;
    pthread_t thread;
    message *first, *last; /* a message stays here until it is written */
    size_t waiting_bytes, stdout_messages;
} relay;

void cli_relay_begin(bool with_stdout) {
    if (relay.monitor.made || grove_monitor_init(&relay.monitor) == GROVE_OK) {
        relay.carries_stdout = with_stdout && fflush(stdout) == 0;
        relay.is_ending = false;
    }
}

/* Past stdio, whose lock a blocked write would hold. */
static bool write_message(const message *next) {
    for (size_t done = 0; done < next->size;) {
        const ssize_t written = write(next->file, next->text + done, next->size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static void *write_messages(void *unused) {
    for (grove_monitor_lock(&relay.monitor);; grove_monitor_wake_all(&relay.monitor)) {
        while (!relay.first && !relay.is_ending)
            grove_monitor_wait(&relay.monitor);
        if (!relay.first)
            break;
        message *next = relay.first;
        grove_monitor_unlock(&relay.monitor);
        const bool is_written = write_message(next);
        grove_monitor_lock(&relay.monitor);
        relay.first = next->next;
        relay.waiting_bytes -= next->size;
        relay.stdout_messages -= next->file == STDOUT_FILENO;
        relay.lost_stdout |= next->file == STDOUT_FILENO && !is_written;
        relay.is_blocked = false;
        free(next);
    }
    grove_monitor_unlock(&relay.monitor);
    return unused;
}

static bool has_thread(void) {
    if (!relay.has_thread)
        relay.has_thread = pthread_create(&relay.thread, NULL, write_messages, NULL) == 0;
    return relay.has_thread;
}

static bool append(int file, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (size == 0 || (file == STDERR_FILENO && relay.waiting_bytes > MOST_WAITING_BYTES))
        return true;
    message *added = size > 0 && has_thread() ? malloc(sizeof *added + (size_t)size + 1) : NULL;
    if (!added)
        return false;
    *added = (message){NULL, file, (size_t)size};
    (void)vsnprintf(added->text, added->size + 1, format, arguments);
    *(relay.first ? &relay.last->next : &relay.first) = added;
    relay.last = added;
    relay.waiting_bytes += added->size;
    relay.stdout_messages += file == STDOUT_FILENO;
    grove_monitor_wake_all(&relay.monitor);
    return true;
}

bool cli_relay_print(FILE *out, const char *format, va_list arguments) {
    if (!relay.monitor.made || (out != stderr && out != stdout))
        return false;
    grove_monitor_lock(&relay.monitor);
    const bool is_taken = (out == stderr || relay.carries_stdout) && !relay.is_ending &&
                          append(out == stderr ? STDERR_FILENO : STDOUT_FILENO, format, arguments);
    grove_monitor_unlock(&relay.monitor);
    if (!is_taken)
        cli_relay_settle(); /* keeps the two streams in order on a terminal */
    return is_taken;
}

void cli_relay_settle(void) {
    if (!relay.monitor.made)
        return;
    const double deadline = grove_clock_now() + SETTLING_SECONDS;
    grove_monitor_lock(&relay.monitor);
    while (relay.first && !relay.is_blocked) {
        grove_monitor_wait_for(&relay.monitor, SETTLING_SECONDS);
        relay.is_blocked = relay.first && grove_clock_now() >= deadline;
    }
    grove_monitor_unlock(&relay.monitor);
}

void cli_relay_end(void) {
    if (!relay.monitor.made)
        return;
    grove_monitor_lock(&relay.monitor);
    relay.is_ending = !relay.first;
    const bool joins = relay.is_ending && relay.has_thread;
    relay.has_thread &= !joins;
    grove_monitor_wake_all(&relay.monitor);
    grove_monitor_unlock(&relay.monitor);
    if (joins)
        (void)pthread_join(relay.thread, NULL); /* fails only by misuse */
}

void cli_relay_drain(void) {
    if (!relay.monitor.made)
        return;
    grove_monitor_lock(&relay.monitor);
    while (relay.first)
        grove_monitor_wait(&relay.monitor);
    grove_monitor_unlock(&relay.monitor);
}

bool cli_relay_release_stdout(void) {
    if (!relay.monitor.made)
        return true;
    grove_monitor_lock(&relay.monitor);
    while (relay.stdout_messages)
        grove_monitor_wait(&relay.monitor);
    relay.carries_stdout = false;
    const bool is_whole = !relay.lost_stdout;
    grove_monitor_unlock(&relay.monitor);
    cli_relay_settle();
    return is_whole;
}
