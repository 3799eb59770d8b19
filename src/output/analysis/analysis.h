/* Writes a sentence's whole analysis, for people and for programs. */
#pragma once

#include "input/document.h"
#include "roles/roles.h"

typedef struct {
    const Document *document;
    uint32_t index; /* of the sentence within the document */
    const Sentence *sentence;
    const EventList *events;
    RoleLabeller *explainer; /* NULL unless roles are to be explained */
    Arena *arena;            /* for what lasts as long as the sentence */
} Analysis;

void write_analysis_tree(GString *out, const Analysis *analysis);
void write_analysis_jsonl(GString *out, const Analysis *analysis);

/* The event as a phrase, with its participants but not its circumstances: 男が逮捕されない. */
Text event_text(const Analysis *analysis, const Event *event);

/* The noun of an argument, or its whole bunsetsu where that holds none. */
Text argument_word(const Analysis *analysis, const Argument *argument);

static inline Text bunsetsu_text(const Sentence *sentence, uint32_t index)
{
    const Bunsetsu *bunsetsu = &sentence->bunsetsu[index];
    return text_slice(sentence->text, bunsetsu->begin, bunsetsu->end);
}

static inline const char *tense_name(const Event *event)
{
    return event->past ? "past" : "non-past";
}
