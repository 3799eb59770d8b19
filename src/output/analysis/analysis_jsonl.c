/* Writes a sentence's analysis as one line of JSON. */
#include "output/analysis/analysis.h"

#include "base/json.h"
#include "output/analysis/tokens.h"

#define PUT(literal) text_append(out, TEXT(literal))

static uint32_t count_code_points(Text text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += starts_character(text.data[i]);
    return count;
}

static void write_bunsetsu(GString *out, const Sentence *sentence)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        Text text = bunsetsu_text(sentence, i);
        text_append(out, i ? TEXT(",{\"text\":") : TEXT("{\"text\":"));
        json_append_string(out, text);
        PUT(",\"begin\":");
        append_integer(out, offset);
        offset += count_code_points(text);
        PUT(",\"end\":");
        append_integer(out, offset);
        PUT(",\"head\":");
        append_integer(out, sentence->bunsetsu[i].head);
        PUT("}");
    }
}

static void write_explanation(GString *out, RoleExplanation explanation)
{
    json_rounded(out, "confidence", explanation.confidence, 3);
    PUT(",\"reasons\":[");
    for (uint32_t i = 0; i < explanation.reason_count; i++) {
        if (i)
            PUT(",");
        json_append_string(out, explanation.reasons[i]);
    }
    PUT("]");
}

static void write_arguments(GString *out, const Analysis *analysis, uint32_t index)
{
    const Event *event = &analysis->events->events[index];
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        text_append(out, i ? TEXT(",{\"bunsetsu\":") : TEXT("{\"bunsetsu\":"));
        append_integer(out, argument->bunsetsu);
        PUT(",\"word\":");
        json_append_string(out, argument_word(analysis, argument));
        PUT(",\"case\":");
        json_append_string(out, argument->particle);
        PUT(",\"role\":");
        json_append_string(out, argument->role);
        if (analysis->explainer)
            write_explanation(out, roles_explain(analysis->explainer, analysis->sentence,
                                                 analysis->events, index, i, analysis->arena));
        PUT("}");
    }
}

static void write_event(GString *out, const Analysis *analysis, uint32_t index)
{
    const Event *event = &analysis->events->events[index];
    PUT("{\"bunsetsu\":");
    append_integer(out, event->bunsetsu);
    PUT(",\"text\":");
    json_append_string(out, event_text(analysis, event));
    PUT(",\"form\":");
    json_append_string(out, event->form.text);
    PUT(",\"predicate\":");
    json_append_string(out, event->predicate.text);
    PUT(",\"voice\":\"");
    text_append(out, text_of(voice_name(event->voice)));
    PUT("\",\"negated\":");
    text_append(out, event->negated ? TEXT("true") : TEXT("false"));
    PUT(",\"tense\":\"");
    text_append(out, text_of(tense_name(event)));
    PUT("\",\"modality\":\"");
    text_append(out, text_of(modality_name(event->modality)));
    PUT("\",\"connective\":\"");
    text_append(out, text_of(connective_name(event->connective)));
    PUT("\",\"args\":[");
    write_arguments(out, analysis, index);
    PUT("]}");
}

static void write_events(GString *out, const Analysis *analysis, bool nouns)
{
    size_t start = out->len;
    for (uint32_t i = 0; i < analysis->events->count; i++) {
        if ((analysis->events->events[i].kind == EVENT_NOUN) != nouns)
            continue;
        if (out->len > start)
            PUT(",");
        write_event(out, analysis, i);
    }
}

void write_analysis_jsonl(GString *out, const Analysis *analysis)
{
    PUT("{\"document\":");
    json_append_string(out, analysis->document->name);
    PUT(",\"text\":");
    json_append_string(out, analysis->sentence->text);
    PUT(",\"bunsetsu\":[");
    write_bunsetsu(out, analysis->sentence);
    PUT("],\"events\":[");
    write_events(out, analysis, false);
    PUT("],\"noun_events\":[");
    write_events(out, analysis, true);
    PUT("]}\n");
}
