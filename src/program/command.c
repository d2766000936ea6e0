#include "program/command.h"

#include <string.h>

enum {
    REPORTS = CLI_GENERAL | CLI_REPORT,
    SEARCHES = REPORTS | CLI_WORKERS | CLI_SEARCH,
    COUNTS = CLI_ESTIMATE | CLI_SHARD | CLI_RECHECK
};

static const cli_command own_commands[] = {
    {"scale", "PROBLEM ...", "measure a problem's speed-up, or overlay saved sweeps",
     SEARCHES | CLI_SCALE, .run = cli_scale},
    {"resume", "FILE", "go on from a checkpoint", SEARCHES | CLI_RUN | CLI_RECHECK,
     .run = cli_resume},
    {"status", "FILE...", "show a job's progress, hours and audits so far", REPORTS | CLI_STATUS,
     .run = cli_status},
    {"split", "FILE", "cut what a checkpoint has left into pieces", REPORTS | CLI_SPLIT,
     .run = cli_split},
    {"merge", "FILE...", "add up finished shards and pieces", REPORTS | CLI_MERGE,
     .run = cli_merge},
    {"audit", "FILE", "recompute parts of a result", REPORTS | CLI_WORKERS | CLI_AUDIT,
     .run = cli_audit},
    {"compare", "FILE FILE", "check two results or shards, part by part", REPORTS | CLI_COMPARE,
     .run = cli_compare},
    {"publish", "FILE", "write a page on a result and its evidence", CLI_GENERAL | CLI_PUBLISH,
     .run = cli_publish},
    {"devices", NULL, "list the GPUs and cores, and where workers would go",
     CLI_GENERAL | CLI_WORKERS, .run = cli_devices},
    {"selftest", NULL, "check this build on this hardware, within a minute",
     CLI_GENERAL | CLI_WORKERS | CLI_SELFTEST, .run = cli_selftest}};

static cli_command command_of(const grove_module *module) {
    unsigned groups = SEARCHES | CLI_RUN | CLI_SAVING;
    if (!module->objective)
        groups |= module->keeps_its_parts ? COUNTS : COUNTS | CLI_FRONTIER;
    return (cli_command){
        module->name, module->operand, module->help ? module->help : "search the tree",
        groups,       cli_solve,       module};
}

static bool suits(const cli_command *command, const grove_module *module) {
    if (command->groups & CLI_SELFTEST)
        return module->selftest || module->selftest_operands;
    return !module->objective ||
           !(command->groups & (CLI_AUDIT | CLI_SPLIT | CLI_COMPARE | CLI_PUBLISH));
}

bool cli_command_at(const grove_module *const *modules, size_t index, cli_command *command) {
    for (const grove_module *const *module = modules; *module; module++) {
        *command = command_of(*module);
        if (index-- == 0)
            return true;
    }
    for (size_t i = 0; i < sizeof own_commands / sizeof *own_commands; i++) {
        bool suits_any = false;
        *command = own_commands[i];
        for (const grove_module *const *module = modules; *module; module++)
            suits_any |= suits(command, *module);
        if (suits_any && index-- == 0)
            return true;
    }
    return false;
}

/* A command that suits no module is not in the help, but is found, so that it can say why. */
bool cli_command_find(const grove_module *const *modules, const char *name, cli_command *command) {
    cli_command next;
    for (size_t i = 0; cli_command_at(modules, i, &next); i++) {
        if (strcmp(next.name, name) == 0) {
            *command = next;
            return true;
        }
    }
    for (size_t i = 0; i < sizeof own_commands / sizeof *own_commands; i++) {
        if (strcmp(own_commands[i].name, name) == 0) {
            *command = own_commands[i];
            return true;
        }
    }
    return false;
}
