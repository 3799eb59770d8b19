/* Every subcommand, in the order of --help. COMMAND(x) stands for x_command, defined in x.c. */
#pragma once

#include "call.h"

// clang-format off
#define COMMANDS \
    COMMAND(serve) \
    COMMAND(mine) \
    COMMAND(add) \
    COMMAND(merge) \
    COMMAND(rank) \
    COMMAND(links) \
    COMMAND(analyze) \
    COMMAND(train_parser) \
    COMMAND(train_roles) \
    COMMAND(eval_parser) \
    COMMAND(eval_roles) \
    COMMAND(causes) \
    COMMAND(effects) \
    COMMAND(requests) \
    COMMAND(pairs) \
    COMMAND(query) \
    COMMAND(chains) \
    COMMAND(patterns) \
    COMMAND(info) \
    COMMAND(report) \
    /* end of the list */
// clang-format on

#define COMMAND(name) extern const Command name##_command;
COMMANDS
#undef COMMAND
