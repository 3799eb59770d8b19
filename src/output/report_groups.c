/* Writes a report's fields and periods, and how documents spread over them. */
#include "output/report_groups.h"

#include "query/association.h"

enum {
    MOST_VALUES = 30, /* of a field: more would not fit across a table */
};

uint32_t axis_shown_end(const Grouping *axis)
{
    if (axis->dated)
        return axis->count;
    uint32_t end = 1;
    while (end < axis->count && end <= MOST_VALUES && axis->sizes[end])
        end++;
    return end;
}

static void write_axis(const Grouping *axis, Data *data)
{
    data_open_object(data, NULL);
    data_text(data, "field", axis->field);
    data_boolean(data, "dated", axis->dated);
    data_open_list(data, "groups");
    uint32_t group = 1;
    for (uint32_t end = axis_shown_end(axis); group < end; group++) {
        data_open_object(data, NULL);
        data_text(data, "name", axis->names[group]);
        data_integer(data, "documents", axis->sizes[group]);
        data_close_object(data);
    }
    data_close_list(data);
    uint32_t omitted = 0;
    for (; group < axis->count; group++)
        omitted += axis->sizes[group] > 0;
    data_integer(data, "omitted", omitted);
    data_integer(data, "missing", axis->sizes[NO_GROUP]);
    data_close_object(data);
}

void report_axes(const Report *report, Data *data)
{
    data_open_list(data, "axes");
    for (uint32_t i = 0; i < report->axis_count; i++)
        write_axis(&report->axes[i], data);
    data_close_list(data);
}

static void write_tally(const Grouping *axis, const uint32_t *counts, Share whole, Data *data)
{
    data_open_object(data, NULL);
    data_open_list(data, "cells");
    for (uint32_t group = 1, end = axis_shown_end(axis); group < end; group++) {
        if (!counts[group])
            continue;
        data_open_list(data, NULL);
        data_integer(data, NULL, group - 1);
        data_integer(data, NULL, counts[group]);
        data_integer(data, NULL,
                     counts[group] >= FEWEST_TESTED &&
                         chance_of_excess((Share){counts[group], axis->sizes[group]}, whole) <
                             0.005);
        data_close_list(data);
    }
    data_close_list(data);
    int slope;
    if (axis->dated) {
        double chance = chance_of_trend(counts + 1, axis->sizes + 1, axis->count - 1, &slope);
        data_integer(data, "trend", chance < 0.01 ? slope : 0);
    }
    data_close_object(data);
}

void report_tallies(const Report *report, const DocumentSet *documents, Data *data, Arena *arena)
{
    Share whole = {documents->count, report_documents(report)};
    data_open_list(data, "tallies");
    for (const Grouping *axis = report->axes; axis < report->axes + report->axis_count; axis++)
        write_tally(axis, grouping_count_set(axis, documents, arena), whole, data);
    data_close_list(data);
}

void report_membership(const Report *report, uint32_t document, Data *data)
{
    data_open_list(data, "groups");
    for (const Grouping *axis = report->axes; axis < report->axes + report->axis_count; axis++) {
        long long group = axis->members[document];
        data_integer(data, NULL, group < axis_shown_end(axis) ? group - 1 : -1);
    }
    data_close_list(data);
}
