#include "program/options.h"

#include "checkpoint/lineage.h"
#include "problem/frontier.h"

#define FLAG(name) GROVE_OPTION_FLAG, offsetof(cli_options, name)
#define VALUE(name) GROVE_OPTION_VALUE, offsetof(cli_options, name)
#define LIST(name) GROVE_OPTION_LIST, offsetof(cli_options, name)
#define SECONDS(name) GROVE_OPTION_SECONDS, offsetof(cli_options, name), .placeholder = "SECONDS"
#define TEXT(name) GROVE_OPTION_TEXT, offsetof(cli_options, name)
#define OUTPUT(name) GROVE_OPTION_OUTPUT, offsetof(cli_options, name), .placeholder = "FILE"

_Static_assert((int)GROVE_MOST_LISTED == GROVE_MAX_GPUS, "--gpu-ids can name every GPU");

static const char *const switch_words[] = {[CLI_ON] = "on", [CLI_OFF] = "off", NULL};
static const char *const gpus_words[] = {
    [CLI_GPUS_AUTO] = "auto", [CLI_GPUS_NONE] = "none", [CLI_GPUS_ALL] = "all", NULL};

const cli_option cli_option_table[] = {
    {CLI_WORKERS,
     {"--gpus", VALUE(gpus), .heading = "Workers",
      .help = "GPUs per rank; auto, the default, takes all that\nare visible, or else the CPU",
      .words = gpus_words, .placeholder = "K", .most = GROVE_MAX_GPUS}},
    {CLI_WORKERS,
     {"--gpu-ids", LIST(gpu_ids),
      .help = "which GPUs; repeat an id to put several workers\non one card", .placeholder = "0,2",
      .most = UINT16_MAX}},
    {CLI_WORKERS,
     {"--threads", VALUE(threads),
      .help = "CPU workers per rank; by default every core if no\nGPU is used, else 0",
      .placeholder = "T", .most = GROVE_MOST_THREADS}},
    {CLI_SEARCH,
     {"--balance", VALUE(balance), .help = "let idle workers steal work (on)",
      .words = switch_words}},

    {CLI_ESTIMATE,
     {"--estimate", FLAG(estimate), .heading = "Sampling",
      .help = "sample the tree, and predict the time and count"}},
    {CLI_ESTIMATE | CLI_AUDIT,
     {"--budget", SECONDS(budget), .help = "how long an estimate or audit takes (20)"}},
    {CLI_ESTIMATE | CLI_AUDIT,
     {"--seed", VALUE(seed), .help = "which sample it draws (0)", .placeholder = "S",
      .most = UINT32_MAX}},
    {CLI_ESTIMATE,
     {"--job-length", TEXT(job_length),
      .help = "say how many shards make jobs that end within\nthis time (24:00:00)",
      .placeholder = "H:MM:SS"}},
    {CLI_AUDIT,
     {"--part", TEXT(part), .heading = "Auditing", .help = "audit these parts alone",
      .placeholder = "0-99,250"}},
    {CLI_AUDIT,
     {"--kernel", TEXT(kernel), .help = "audit by this kernel, if the job has several",
      .placeholder = "NAME"}},

    {CLI_SAVING,
     {"--checkpoint", TEXT(checkpoint), .heading = "Long runs",
      .help = "save progress, and at the end the result; if FILE\nis there, go on from it",
      .placeholder = "FILE"}},
    {CLI_RUN,
     {"--checkpoint-every", SECONDS(checkpoint_every), .help = "the time between saves (60)"}},
    {CLI_RUN,
     {"--time-limit", SECONDS(time_limit),
      .help = "stop by then, and save if there is a checkpoint"}},
    {CLI_SEARCH,
     {"--patience", SECONDS(patience), .help = "end the job if a rank is silent this long (300)"}},
    {CLI_SHARD,
     {"--shard", TEXT(shard),
      .help = "run shard I of K, from 0; needs --checkpoint,\nor --estimate",
      .placeholder = "I/K"}},
    {CLI_FRONTIER,
     {"--frontier", VALUE(frontier),
      .help = "cut the tree into about this many parts, for\nshards and audits (4096)",
      .placeholder = "PARTS", .least = 1, .most = GROVE_WIDEST_FRONTIER}},
    {CLI_RECHECK,
     {"--recheck", VALUE(recheck),
      .help = "how much of each device's time goes to checking\nits work by other code (1)",
      .placeholder = "PERCENT", .most = 100}},

    {CLI_MERGE,
     {"--out", TEXT(out), .heading = "Merging", .help = "write the merged result to a file",
      .placeholder = "FILE"}},
    {CLI_SPLIT,
     {"--into", VALUE(into), .heading = "Splitting", .help = "how many pieces", .placeholder = "K",
      .least = 2, .most = GROVE_MOST_PIECES}},
    {CLI_SPLIT,
     {"--out", TEXT(out),
      .help = "write PREFIX-0.ckpt and so on; by default they\nare named after the file",
      .placeholder = "PREFIX"}},

    {CLI_PUBLISH,
     {"--out", TEXT(out), .heading = "Publishing",
      .help = "write PREFIX.md, and copies of the result and its\naudits to go with it",
      .placeholder = "PREFIX"}},
    {CLI_PUBLISH, {"--no-hosts", FLAG(no_hosts), .help = "leave out the names of hosts"}},

    {CLI_SCALE,
     {"--workers", LIST(workers), .heading = "Speed-up",
      .help =
          "how many GPUs, or else cores, over all ranks; by\ndefault 1, 2, 4 and so on, up to all",
      .placeholder = "1,2,4,8", .most = UINT16_MAX}},
    {CLI_SCALE,
     {"--repeat", VALUE(repeat), .help = "timed runs on each number of workers (3)",
      .placeholder = "R", .least = 1, .most = CLI_MOST_REPEATS}},
    {CLI_SCALE,
     {"--out", TEXT(out),
      .help = "write scale.csv, scale.json and scale.svg there; for\nsaved sweeps, overlay.csv and "
              "overlay.svg",
      .placeholder = "DIR"}},

    {CLI_REPORT,
     {"--json", FLAG(json), .heading = "Reporting",
      .help = "print one JSON object, and nothing else"}},
    {CLI_REPORT, {"--report", OUTPUT(report), .help = "write that object to a file"}},
    {CLI_STATUS,
     {"--field", TEXT(field),
      .help = "print fields of that object, such as progress or\ncomplete,progress",
      .placeholder = "NAME"}},
    {CLI_REPORT, {"--quiet", FLAG(quiet), .help = "print the answer alone"}},
    {CLI_RUN,
     {"--trace", OUTPUT(trace),
      .help = "write each worker's batches, steals and idle time,\nfor Perfetto"}},

    {CLI_SELFTEST,
     {"--quick", FLAG(quick), .heading = "Selftest", .help = "check the smallest cases alone"}},

    {CLI_SEARCH | CLI_AUDIT | CLI_SELFTEST,
     {"--dry-run", FLAG(dry_run), .heading = "Before a run",
      .help = "check the arguments and files, and start nothing"}},

    {CLI_GENERAL,
     {"--help", FLAG(help), .heading = "Help", .help = "show help; after a command, its options"}},
    {CLI_GENERAL, {"--version", FLAG(version), .help = "show the version and the build"}},
    {.groups = 0}};
