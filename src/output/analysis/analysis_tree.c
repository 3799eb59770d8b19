/* Draws a sentence's tree for a terminal, and lists its events under it. */
#include "output/analysis/analysis.h"

#include <math.h>

#include "output/analysis/tokens.h"

#define PUT(literal) text_append(out, TEXT(literal))

/* Arcs nested deeper than this share the last lane, which keeps the drawing's size linear. */
enum {
    MOST_LANES = 24,
};

typedef enum {
    STROKE_UP = 1,
    STROKE_DOWN = 2,
    STROKE_RIGHT = 4,
} Stroke;

static const Text cells[] = {
    [0] = TEXT_CELL("  "),
    [STROKE_UP | STROKE_DOWN] = TEXT_CELL("│ "),
    [STROKE_RIGHT | STROKE_DOWN] = TEXT_CELL("┌─"),
    [STROKE_RIGHT | STROKE_UP] = TEXT_CELL("└─"),
    [STROKE_RIGHT | STROKE_UP | STROKE_DOWN] = TEXT_CELL("├─"),
};

/* A bunsetsu is indented by its depth, and its arc runs in the lane to its left. */
typedef struct {
    uint32_t depth;
    uint8_t lanes[MOST_LANES];
} TreeLine;

static uint32_t find_depth(const Sentence *sentence, uint32_t index)
{
    uint32_t depth = 0;
    for (int32_t head = sentence->bunsetsu[index].head; head >= 0 && depth < MOST_LANES; depth++)
        head = sentence->bunsetsu[head].head;
    return depth;
}

static void draw_arc(TreeLine *lines, uint32_t dependent, uint32_t head)
{
    uint32_t lane = lines[dependent].depth - 1;
    uint32_t top = MIN(dependent, head);
    uint32_t bottom = MAX(dependent, head);
    lines[dependent].lanes[lane] |= STROKE_RIGHT | (dependent < head ? STROKE_DOWN : STROKE_UP);
    for (uint32_t i = top + 1; i < bottom; i++)
        lines[i].lanes[lane] |= STROKE_UP | STROKE_DOWN;
}

static void write_tree(GString *out, const Analysis *analysis)
{
    const Sentence *sentence = analysis->sentence;
    TreeLine *lines = arena_alloc(analysis->arena, sentence->bunsetsu_count * sizeof(TreeLine));
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++)
        lines[i] = (TreeLine){find_depth(sentence, i)};
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        if (sentence->bunsetsu[i].head >= 0)
            draw_arc(lines, i, (uint32_t)sentence->bunsetsu[i].head);
    }
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        for (uint32_t lane = 0; lane < lines[i].depth; lane++)
            text_append(out, cells[lines[i].lanes[lane]]);
        append_harmless(out, bunsetsu_text(sentence, i), " ");
        PUT("\n");
    }
}

static void write_trait(GString *out, bool present, const char *name)
{
    if (present) {
        PUT(" #");
        text_append(out, text_of(name));
    }
}

static void write_explanation(GString *out, RoleExplanation explanation)
{
    PUT(" (confidence ");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double confidence = round(100.0 * explanation.confidence) / 100;
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%g", confidence));
    PUT(")");
    for (uint32_t i = 0; i < explanation.reason_count; i++) {
        PUT("\n        ");
        append_harmless(out, explanation.reasons[i], " ");
    }
}

static void write_event(GString *out, const Analysis *analysis, uint32_t index)
{
    const Event *event = &analysis->events->events[index];
    PUT("* ");
    append_harmless(out, event_text(analysis, event), " ");
    write_trait(out, event->voice != VOICE_ACTIVE, voice_name(event->voice));
    write_trait(out, event->negated, "negated");
    write_trait(out, event->past, tense_name(event));
    write_trait(out, event->modality != MODALITY_FACT, modality_name(event->modality));
    write_trait(out, event->connective != CONNECTIVE_END, connective_name(event->connective));
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        PUT("\n    ");
        text_append(out, argument->role);
        PUT(": ");
        append_harmless(out, argument_word(analysis, argument), " ");
        text_append(out, argument->particle);
        if (analysis->explainer)
            write_explanation(out, roles_explain(analysis->explainer, analysis->sentence,
                                                 analysis->events, index, i, analysis->arena));
    }
    PUT("\n");
}

void write_analysis_tree(GString *out, const Analysis *analysis)
{
    if (!analysis->index) {
        PUT("# ");
        append_harmless(out, analysis->document->name, " ");
        PUT("\n");
    }
    write_tree(out, analysis);
    for (uint32_t i = 0; i < analysis->events->count; i++)
        write_event(out, analysis, i);
    PUT("\n");
}
