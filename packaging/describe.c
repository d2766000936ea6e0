/* Writes what the manual page or the shell's completion takes from the program's own tables.
 *
 *   describe manual|completion */
#include "problems/list.h"
#include "program/command.h"
#include "program/value.h"

#include <stdio.h>
#include <string.h>

static void print_roff(const char *text) {
    printf("\\&");
    for (; *text; text++)
        if (*text == '-' || *text == '\\')
            printf("\\%c", *text == '-' ? '-' : 'e');
        else
            putchar(*text == '\n' ? ' ' : *text);
}

static void print_entry(const char *name, const char *value, const char *help) {
    printf(".TP\n\\fB");
    print_roff(name);
    printf("\\fR%s", *value && *value != '[' ? " " : "");
    print_roff(value);
    putchar('\n');
    print_roff(help);
    putchar('\n');
}

static void print_option(const grove_option *option) {
    char syntax[CLI_SYNTAX_SIZE];
    print_entry(option->name, cli_option_syntax(option, syntax), option->help);
}

static void print_takers(unsigned groups) {
    const char *before = ".br\nFor: ";
    cli_command command;
    for (size_t i = 0; cli_command_at(grove_built_in_modules, i, &command); i++)
        if (command.groups & groups) {
            printf("%s%s", before, command.name);
            before = ", ";
        }
    puts(".");
}

static void print_manual(void) {
    cli_command command;
    puts(".SH COMMANDS");
    for (size_t i = 0; cli_command_at(grove_built_in_modules, i, &command); i++)
        print_entry(command.name, command.operand ? command.operand : "", command.help);
    puts(".SH OPTIONS");
    for (const cli_option *row = cli_option_table; row->groups; row++) {
        print_option(&row->option);
        if (row->groups != CLI_GENERAL)
            print_takers(row->groups);
    }
    for (const grove_module *const *module = grove_built_in_modules; *module; module++) {
        printf(".SS Of %s\n", (*module)->name);
        for (const grove_option *option = (*module)->options; option && option->name; option++)
            print_option(option);
    }
}

static bool takes_a_path(const grove_option *option) {
    const char *name = option->placeholder ? option->placeholder : "";
    return strcmp(name, "FILE") == 0 || strcmp(name, "DIR") == 0 || strcmp(name, "PREFIX") == 0;
}

static void print_completion_of(const cli_command *command, const grove_option *option) {
    printf("_grove_options[%s]+=' %s'\n", command->name, option->name);
    if (!cli_option_needs_value(option))
        return;
    printf("_grove_values['%s %s']='", command->name, option->name);
    for (const char *const *word = option->words; word && *word; word++)
        printf("%s ", *word);
    puts(takes_a_path(option) ? "FILE'" : "'");
}

static void print_completion(void) {
    cli_command command;
    for (size_t i = 0; cli_command_at(grove_built_in_modules, i, &command); i++) {
        if (command.module)
            printf("_grove_problems+=(%s)\n", command.name);
        printf("_grove_operands[%s]='%s'\n", command.name, command.operand ? command.operand : "");
        for (const grove_option *option = command.module ? command.module->options : NULL;
             option && option->name; option++)
            print_completion_of(&command, option);
        for (const cli_option *row = cli_option_table; row->groups; row++)
            if (command.groups & row->groups)
                print_completion_of(&command, &row->option);
    }
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "manual") == 0)
        print_manual();
    else if (count == 2 && strcmp(arguments[1], "completion") == 0)
        print_completion();
    else
        return 2;
    return fflush(stdout) != 0 || ferror(stdout);
}
