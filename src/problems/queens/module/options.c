/* The options of `grove queens`, and what they mean together. */
#include "problems/queens/module/module.h"

#define FLAG(name) GROVE_OPTION_FLAG, offsetof(grove_queens_settings, name)
#define VALUE(name) GROVE_OPTION_VALUE, offsetof(grove_queens_settings, name)

enum { MOST_BATCH_NODES = 1000000000, ON = 0 };

static const char *const switch_words[] = {"on", "off", NULL};

const grove_option grove_queens_options[] = {
    {"--method", VALUE(method), .heading = "Counting queens",
     .help = "how to count; by default the faster, which on an\nopen board is lattice",
     .words = grove_queens_method_names},
    {"--symmetry", VALUE(symmetry), .help = "count mirrored and turned boards at once (on)",
     .words = switch_words},
    {"--kernel", VALUE(kernel),
     .help =
         "force the lattice method's code; search, sliced and\nflat run on GPUs, the rest on cores",
     .words = grove_queens_kernel_names},
    {"--scheme", VALUE(scheme),
     .help = "how the job is cut into parts; 2 is faster for\neven N, and the default without "
             "--checkpoint",
     .placeholder = "S", .least = 1, .most = GROVE_QUEENS_NEWEST_SCHEME},
    {"--board", GROVE_OPTION_INPUT, offsetof(grove_queens_settings, board),
     .help = "preset queens and blocked squares, in place of N:\na grid of Q, x and ., or a CSPLib "
             "file; - is stdin",
     .placeholder = "FILE"},
    {"--unique", FLAG(unique), .help = "also count the classes under the eight symmetries"},
    {"--list", GROVE_OPTION_FLAG_OR_VALUE, offsetof(grove_queens_settings, list),
     .help = "print the first K solutions, or all, as each row's\ncolumn, from 0",
     .placeholder = "K", .least = 1, .most = UINT32_MAX},
    {"--draw", FLAG(draw), .help = "list them as boards"},
    {"--classic", FLAG(classic),
     .help =
         "backtrack without symmetry, with the flags and\nlines of Helbecque et al.'s programs"},

    {"-N", VALUE(classic_size), .heading = "With --classic", .help = "the board's size",
     .placeholder = "N", .most = GROVE_QUEENS_MAX_N},
    {"-D", VALUE(classic_gpus), .help = "the same as --gpus K", .placeholder = "K",
     .most = GROVE_MOST_LISTED},
    {"-m", VALUE(fewest_nodes), .help = "the fewest nodes in a batch", .placeholder = "NODES",
     .least = 1, .most = MOST_BATCH_NODES},
    {"-M", VALUE(most_nodes), .help = "the most nodes in a batch", .placeholder = "NODES",
     .least = 1, .most = MOST_BATCH_NODES},
    {"-g", VALUE(safety_checks), .help = "each square is checked once", .placeholder = "1",
     .least = 1, .most = 1},
    {.name = NULL}};

static grove_status check_together(const grove_request *request) {
    const grove_queens_settings *settings = request->settings;
    const bool classic = settings->classic;
    const bool backtracks = classic || settings->method.number != GROVE_QUEENS_LATTICE;
    const bool lists = settings->list.given || settings->draw;
    const struct {
        bool found;
        const char *cure;
    } clashes[] = {
        {!classic && grove_request_has(request, "-N -D -m -M -g"),
         "-N, -D, -m, -M and -g need --classic"},
        {settings->classic_size.given && request->operand, "give N once: drop -N or the number"},
        {settings->classic_gpus.given && grove_request_has(request, "--gpus --gpu-ids"),
         "-D is another name for --gpus; give one of -D, --gpus and --gpu-ids"},
        {settings->most_nodes.given && settings->fewest_nodes.number > settings->most_nodes.number,
         "-m cannot be greater than -M"},
        {classic && settings->method.given && settings->method.number != GROVE_QUEENS_BACKTRACK,
         "--classic always backtracks; drop it or --method"},
        {classic && settings->symmetry.given && settings->symmetry.number == ON,
         "--classic uses no symmetry; drop it or --symmetry on"},
        {backtracks && settings->kernel.number != GROVE_LATTICE_FASTEST,
         "--kernel belongs to the lattice method; drop it to backtrack"},
        {lists && grove_request_has(request, "--json --report --unique --classic"),
         "--list and --draw print solutions alone; drop --json, --report, --unique and --classic"},
        {lists &&
             grove_request_has(
                 request,
                 "--estimate scale --trace --checkpoint --shard --checkpoint-every --time-limit"),
         "--list and --draw cannot be estimated, scaled, traced, saved or timed; list fewer with "
         "--list=K"},
        {settings->unique && grove_request_has(request, "--estimate"),
         "--estimate predicts the plain count; drop --unique"},
    };
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        if (clashes[i].found)
            return GROVE_FAIL(GROVE_BAD_INPUT, "%s", clashes[i].cure);
    return GROVE_OK;
}

grove_status grove_queens_prepare(grove_request *request) {
    const grove_queens_settings *settings = request->settings;
    const grove_lattice_kernel kernel = (grove_lattice_kernel)settings->kernel.number;
    GROVE_TRY(check_together(request));
    request->code = grove_queens_kernel_names[kernel];
    request->gpus = settings->classic_gpus;
    if (!grove_queens_kernel_suits_gpus(kernel))
        request->prefers = GROVE_PREFERS_CORES;
    if (!grove_queens_kernel_suits_cores(kernel))
        request->prefers = GROVE_PREFERS_GPUS;
    request->fewest_nodes = settings->fewest_nodes.number;
    request->most_nodes = settings->most_nodes.number;
    if (settings->list.given || settings->draw)
        request->in_place_of_search = grove_queens_list;
    return GROVE_OK;
}

grove_status grove_queens_read_options(const grove_request *request, grove_queens_job *job) {
    const grove_queens_settings *settings = request->settings;
    *job = (grove_queens_job){.n = settings->classic_size.number,
                              .method = settings->classic
                                            ? GROVE_QUEENS_BACKTRACK
                                            : (grove_queens_method)settings->method.number,
                              .symmetric = !settings->classic && settings->symmetry.number == ON,
                              .kernel = (grove_lattice_kernel)settings->kernel.number,
                              .unique = settings->unique};
    if (request->operand)
        return grove_read_number("N", request->operand, 0, GROVE_QUEENS_MAX_N, &job->n);
    if (settings->classic_size.given || settings->board)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT, "queens needs the board's size N, as in: grove queens %s12",
                      settings->classic ? "--classic -N " : "");
}
