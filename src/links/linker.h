/* Reads a document's sentences into its story. */
#pragma once

#include "links/model.h"
#include "links/scene.h"
#include "links/story.h"

/* One thread's room. */
typedef struct Linker Linker;

Linker *linker_create(const LinkModel *model);
void linker_destroy(Linker *linker);

/* With `only_links`, the story has only the told links and their sides. */
void linker_begin(Linker *linker, bool only_links);

/* Takes the document's next sentence, which must last until the next break. */
void linker_add(Linker *linker, SceneSentence sentence);

/* No link crosses a break. The linker makes its own where a scene is full. */
void linker_break(Linker *linker);

/* Ends the document. The story lasts until the next one begins. */
Story linker_finish(Linker *linker);
