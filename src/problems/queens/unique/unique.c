#include "base/scan.h"
#include "problem/calls.h"
#include "problems/queens/unique/wrapper.h"

#include <stdio.h>
#include <stdlib.h>

static const char SLICE_FORMAT[] = "turns=%u:%u ";
enum { SLICE_TEXT_SIZE = 32 };

static const grove_wrapper *wrapper_of(const grove_problem *problem) {
    return (const grove_wrapper *)problem;
}

static grove_turn_slice share_of(grove_turn_slice slice, uint64_t index, uint64_t count) {
    const uint64_t length = slice.end - slice.begin;
    return (grove_turn_slice){slice.begin + (uint32_t)(length * index / count),
                              slice.begin + (uint32_t)(length * (index + 1) / count)};
}

static grove_turn_slice slice_of_part(const grove_wrapper *wrapper, uint32_t part) {
    return share_of(grove_turns_whole(wrapper->board.n), part, wrapper->problem.part_count);
}

void grove_wrapper_load(const grove_wrapper *wrapper, void *nodes, size_t count,
                        grove_turn_slice slice) {
    const size_t plain_size = wrapper->plain->node_size;
    for (size_t i = count; i-- > 0;) {
        char *node = (char *)nodes + i * wrapper->problem.node_size;
        grove_turn_slice share = share_of(slice, i, count);
        if (share.begin == share.end)
            share = (grove_turn_slice){0, 0};
        memmove(node, (char *)nodes + i * plain_size, plain_size);
        memcpy(node + plain_size, &share, sizeof share);
    }
}

void grove_wrapper_add_turns(const grove_wrapper *wrapper, const void *node, bool second_opinion,
                             grove_tally *tally) {
    const grove_turn_counts counts =
        grove_turns_count(&wrapper->board, grove_wrapper_slice(wrapper, node), second_opinion);
    grove_count *half = &tally->counters[GROVE_UNIQUE_HALF_TURN];
    grove_count *quarter = &tally->counters[GROVE_UNIQUE_QUARTER_TURN];
    *half = grove_count_add(*half, grove_count_of(counts.half));
    *quarter = grove_count_add(*quarter, grove_count_of(counts.quarter));
}

static void root(const grove_problem *problem, uint32_t part, void *node) {
    const grove_wrapper *wrapper = wrapper_of(problem);
    wrapper->plain->calls->root(wrapper->plain, part, node);
    grove_wrapper_load(wrapper, node, 1, slice_of_part(wrapper, part));
}

static uint64_t part_cost(const grove_problem *problem, uint32_t part) {
    return grove_problem_part_cost(wrapper_of(problem)->plain, part);
}

static double weight(const grove_problem *problem, const void *node) {
    const grove_problem *plain = wrapper_of(problem)->plain;
    return plain->calls->weight(plain, node);
}

static bool split(const grove_problem *problem, const void *node, void *children, size_t *count,
                  grove_tally *tally) {
    const grove_wrapper *wrapper = wrapper_of(problem);
    const grove_turn_slice slice = grove_wrapper_slice(wrapper, node);
    if (!wrapper->plain->calls->split(wrapper->plain, node, children, count, tally))
        return false;
    if (*count == 0)
        grove_wrapper_add_turns(wrapper, node, false, tally);
    grove_wrapper_load(wrapper, children, *count, slice);
    return true;
}

static grove_status check_part(const grove_problem *problem, uint32_t part,
                               const grove_tally *tally) {
    const grove_problem *plain = wrapper_of(problem)->plain;
    return plain->calls->check_part ? plain->calls->check_part(plain, part, tally) : GROVE_OK;
}

static void write_node(const grove_problem *problem, const void *node, char *text) {
    const grove_wrapper *wrapper = wrapper_of(problem);
    const grove_turn_slice slice = grove_wrapper_slice(wrapper, node);
    text += snprintf(text, SLICE_TEXT_SIZE, SLICE_FORMAT, slice.begin, slice.end);
    wrapper->plain->calls->write_node(wrapper->plain, node, text);
}

static grove_status read_node(const grove_problem *problem, uint32_t part, const char *text,
                              void *node) {
    const grove_wrapper *wrapper = wrapper_of(problem);
    char written[SLICE_TEXT_SIZE];
    const char *rest = text;
    grove_turn_slice slice = {0, 0};
    const bool is_slice = grove_scan_number_after(&rest, "turns=", &slice.begin) &&
                          grove_scan_number_after(&rest, ":", &slice.end);
    (void)snprintf(written, sizeof written, SLICE_FORMAT, slice.begin, slice.end);
    const grove_turn_slice whole = slice_of_part(wrapper, part);
    const bool is_empty = slice.begin == 0 && slice.end == 0;
    const bool fits =
        whole.begin <= slice.begin && slice.begin < slice.end && slice.end <= whole.end;
    if (!is_slice || strncmp(text, written, strlen(written)) != 0 || !(is_empty || fits))
        return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.64s\" does not begin with a slice of part %u", text,
                          part);
    GROVE_TRY(wrapper->plain->calls->read_node(wrapper->plain, part, text + strlen(written), node));
    grove_wrapper_load(wrapper, node, 1, slice);
    return GROVE_OK;
}

static void destroy(grove_problem *problem) {
    grove_problem *plain = wrapper_of(problem)->plain;
    plain->calls->destroy(plain);
    free(problem);
}

static const grove_problem_calls calls = {
    .root = root,
    .part_cost = part_cost,
    .weight = weight,
    .split = split,
    .check_part = check_part,
    .write_node = write_node,
    .read_node = read_node,
    .destroy = destroy,
    .open = grove_wrapper_open,
    .submit = grove_wrapper_submit,
    .collect = grove_wrapper_collect,
    .close = grove_wrapper_close,
};

grove_status grove_unique_wrap(const grove_board *board, grove_problem **problem) {
    grove_problem *plain = *problem;
    grove_wrapper *wrapper = malloc(sizeof *wrapper);
    *problem = (grove_problem *)wrapper;
    if (!wrapper) {
        plain->calls->destroy(plain);
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the count of classes");
    }
    *wrapper = (grove_wrapper){.problem = *plain, .plain = plain, .board = *board};
    (void)snprintf(wrapper->job, sizeof wrapper->job, "%s" GROVE_UNIQUE_JOB, plain->job);
    wrapper->problem.calls = &calls;
    wrapper->problem.job = wrapper->job;
    wrapper->problem.node_size += sizeof(grove_turn_slice);
    wrapper->problem.node_text_size += SLICE_TEXT_SIZE;
    wrapper->problem.counter_count = GROVE_UNIQUE_COUNTERS;
    wrapper->problem.counter_names[GROVE_UNIQUE_HALF_TURN] = "half_turn";
    wrapper->problem.counter_names[GROVE_UNIQUE_QUARTER_TURN] = "quarter_turn";
    return GROVE_OK;
}

/* No mirror leaves a solution of two or more queens unchanged; all four leave a smaller one. */
bool grove_unique_classes(uint32_t n, const grove_tally *total, grove_count *classes) {
    const grove_count *counters = total->counters;
    const grove_count turned =
        grove_count_add(counters[GROVE_UNIQUE_HALF_TURN],
                        grove_count_times(counters[GROVE_UNIQUE_QUARTER_TURN], 2));
    *classes = grove_count_add(grove_count_times(counters[0], n < 2 ? 1 + 4 : 1), turned);
    return grove_count_divide(classes, GROVE_BOARD_SYMMETRIES) == 0;
}
