/* The report: one HTML file that holds a page and its data. web/data.js describes the data. */
#pragma once

#include "output/report_data.h"
#include "query/fields/grouping.h"
#include "query/pairs/pairs.h"

/* What goes into a report. */
typedef struct {
    JitaiKnowledge *knowledge;
    Text title;
    const char *const *where; /* as typed; NULL, or ended by NULL */
    PairFilter filter;
    const StoredPair *pairs; /* best first */
    uint32_t pair_count;
    uint64_t pairs_found; /* that pass the filter, whatever its `top` */
    const Grouping *axes;
    uint32_t axis_count;
    uint32_t quotes; /* for each pair; with 0, no sentence and no document's name is written */
    Text folder;     /* to leave out of documents' names; it ends with a slash, or is empty */
} Report;

/* Those that pass the filter. */
static inline uint32_t report_documents(const Report *report)
{
    return report->filter.scope ? report->filter.scope->count : report->knowledge->document_count;
}

static inline Text report_source_name(const Report *report, Text name)
{
    return text_slice(name, text_starts_with(name, report->folder) ? report->folder.size : 0,
                      name.size);
}

/* Appends the whole file. */
void report_page(const Report *report, GString *out);

/* Whether a file that starts with these bytes is a report. */
bool report_recognize(Text start);

/* The page's `Report`, and its list of `Source`. */
void report_findings(const Report *report, Data *data);
void report_evidence(const Report *report, Data *data);
