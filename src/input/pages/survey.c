/* A first look at a page, which tells a list of reports in a table from a form and from running
 * text. */
#include "input/pages/survey.h"

#include "input/table/column_roles.h"
#include "input/table/prose.h"

enum {
    LONGEST_LABEL_BYTES = sizeof "３．災害の発生原因について" - 1,
    /* Paragraphs of prose in one report. A row with more only lays the page out. */
    LONGEST_REPORT = 15,
};

static TableLevel *level_at(PageSurvey *survey, int depth)
{
    return &survey->levels[MIN(depth, SURVEYED_DEPTH)];
}

void survey_block(PageSurvey *survey, int depth, Text text)
{
    bool prose = is_prose(text);
    for (TableLevel *level = survey->levels; level <= level_at(survey, depth); level++) {
        level->cell_has_text = true;
        level->has_prose |= prose;
        level->prose_blocks += prose;
        level->prose_bytes += prose ? text.size : 0;
    }
    if (!prose && text.size <= LONGEST_LABEL_BYTES && role_by_name(text) == PART_CAUSE) {
        level_at(survey, depth)->names_cause = true;
        survey->cause_labels += !depth;
    }
}

void survey_end_cell(PageSurvey *survey, int depth)
{
    TableLevel *level = level_at(survey, depth);
    level->filled += level->cell_has_text;
    level->cell_has_text = false;
}

void survey_end_row(PageSurvey *survey, int depth)
{
    TableLevel *level = level_at(survey, depth);
    bool wide = level->filled > 1;
    level->rows++;
    level->wide_rows += wide;
    level->prose_rows += wide && level->has_prose;
    survey->cause_labels += level->names_cause && (level->has_prose || !wide);
    level->filled = 0;
    level->has_prose = level->names_cause = false;
}

int survey_table_depth(const PageSurvey *survey, bool demanded)
{
    int best = 1;
    for (int depth = 2; depth < SURVEYED_DEPTH; depth++)
        best = survey->levels[depth].prose_rows > survey->levels[best].prose_rows ? depth : best;
    const TableLevel *level = &survey->levels[best];
    if (demanded)
        return level->rows ? best : 0;
    bool is_list = level->wide_rows > 1 && level->prose_rows &&
                   level->prose_blocks <= LONGEST_REPORT * level->prose_rows &&
                   2 * level->prose_bytes > survey->levels[0].prose_bytes;
    return is_list ? best : 0;
}

bool survey_is_form(const PageSurvey *survey)
{
    return survey->cause_labels == 1 && survey->levels[0].prose_blocks <= LONGEST_REPORT;
}
