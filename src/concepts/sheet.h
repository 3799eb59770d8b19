/* The stories of some hundred consecutive documents, without their text and trees. A question goes
 * through all of a base's sheets in the time that a few of its blocks would take. */
#pragma once

#include "base/intern.h"
#include "records/block.h"

typedef struct {
    uint32_t text; /* these three are among the sheet's texts */
    uint32_t thing;
    uint32_t state;
    uint32_t sentence;
    uint8_t modality;
    uint8_t role; /* of its part */
} SheetSide;

typedef struct {
    uint32_t cause; /* among the document's sides */
    uint32_t effect;
    float confidence;
    uint8_t kind;
    uint8_t modality;
    bool marked;
} SheetLink;

typedef struct {
    const SheetSide *sides;
    const SheetLink *links; /* the doubtful ones too */
    uint32_t side_count;
    uint32_t link_count;
} SheetStory;

static inline bool story_has_role(const SheetStory *story, PartRole role)
{
    for (uint32_t i = 0; i < story->side_count; i++) {
        if (story->sides[i].role == role)
            return true;
    }
    return false;
}

typedef struct {
    const Text *texts;
    uint32_t text_count;
    const SheetStory *stories;
    uint32_t story_count;
} StorySheet;

typedef struct {
    Interner texts;
    GString *stories;
    uint32_t story_count;
} SheetWriter;

SheetWriter sheet_writer_create(void);
void sheet_writer_free(SheetWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SheetWriter, sheet_writer_free)

void sheet_writer_add(SheetWriter *writer, const DocumentRecord *document);

/* Appends the compressed sheet to `out`. */
void sheet_writer_finish(const SheetWriter *writer, GString *out);

/* False if the data is damaged. The sheet lives in `arena`. */
bool story_sheet_read(Text data, Arena *arena, StorySheet *sheet);
