/* Writes and reads sheets of stories. */
#include "concepts/sheet.h"

#include "base/bytes.h"
#include "base/compression.h"

enum {
    LARGEST_SHEET = 1 << 30,
};

SheetWriter sheet_writer_create(void)
{
    return (SheetWriter){INTERNER_EMPTY, g_string_new(NULL)};
}

void sheet_writer_free(SheetWriter *writer)
{
    interner_free(&writer->texts);
    g_string_free(writer->stories, TRUE);
}

/* 0 stands for the next text that has not been used yet, which is the commonest case. */
static void put_text(SheetWriter *writer, Text text)
{
    uint32_t known = interner_count(&writer->texts);
    uint32_t number = intern(&writer->texts, text);
    bytes_put_number(writer->stories, number == known ? 0 : number + 1);
}

static bool holds_any(Text text, const char *const *words)
{
    while (*words && !text_find(text, text_of(*words)))
        words++;
    return *words != NULL;
}

/* 屋根があると助かる supposes a roof, as あれば does. Other verbs before と tell what did happen.
 */
static bool is_supposed(const Side *side, const Side *end, Text document)
{
    static const char *const STATES[] = {"ある",     "有る",       "できる", "出来る",
                                         "もらえる", "いただける", "頂ける", NULL};
    if (side->modality != MODALITY_FACT || side + 1 == end || side[1].begin <= side->end)
        return false;
    Text joint = text_without_end(text_slice(document, side->end, side[1].begin), TEXT("、"));
    if (!text_equal(joint, TEXT("と")))
        return false;
    Text span = text_slice(document, side->begin, side->end);
    for (const char *const *state = STATES; *state; state++) {
        if (text_ends_with(span, text_of(*state)))
            return true;
    }
    return false;
}

/* また来たい is the writer's own plan, and 増やしていただきたい asks something of others. In
 * 着て歩きたい the first clause goes with the second. */
static Modality modality_of(const Side *side, const Side *end, Text document)
{
    static const char *const OF_OTHERS[] = {"いただ", "頂", "もら", "貰", "ほし", "欲し", NULL};
    static const char *const OWN[] = {"たい", "たかっ", "たくな", NULL};
    for (const Side *each = side;
         each < end && each->modality == MODALITY_WISH && each->sentence == side->sentence;
         each++) {
        Text span = text_slice(document, each->begin, each->end);
        if (holds_any(span, OF_OTHERS))
            break;
        if (holds_any(span, OWN))
            return MODALITY_INTENTION;
        if (!text_ends_with(span, TEXT("て")) && !text_ends_with(span, TEXT("で")))
            break;
    }
    return is_supposed(side, end, document) ? MODALITY_CONDITION : side->modality;
}

void sheet_writer_add(SheetWriter *writer, const DocumentRecord *document)
{
    const Story *story = &document->story;
    GString *out = writer->stories;
    bytes_put_number(out, story->side_count);
    for (const Side *side = story->sides; side < story->sides + story->side_count; side++) {
        put_text(writer, side->text);
        put_text(writer, side->thing.text);
        put_text(writer, side->state.text);
        bytes_put_number(out, side->sentence);
        PartRole role = part_at(document->parts, document->part_count, side->begin)->role;
        Modality modality = modality_of(side, story->sides + story->side_count, document->text);
        bytes_put_number(out, modality * PART_ROLE_COUNT + role);
    }
    uint32_t link_count = story->link_count + story->doubtful_count;
    bytes_put_number(out, link_count);
    for (const Link *link = story->links; link < story->links + link_count; link++) {
        bytes_put_number(out, link->cause);
        bytes_put_number(out, link->effect);
        bytes_put_number(out, (uint64_t)(link->confidence * CONFIDENCE_STEPS + 0.5F));
        bytes_put_number(out, (link->modality * LINK_KIND_COUNT + link->kind) * 2 +
                                  (link->marker.size > 0));
    }
    writer->story_count++;
}

void sheet_writer_finish(const SheetWriter *writer, GString *out)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    uint32_t text_count = interner_count(&writer->texts);
    bytes_put_number(plain, text_count);
    for (uint32_t i = 0; i < text_count; i++)
        bytes_put_text(plain, interner_text(&writer->texts, i));
    bytes_put_number(plain, writer->story_count);
    text_append(plain, text_of_buffer(writer->stories));
    compress_append(out, text_of_buffer(plain));
}

typedef struct {
    ByteReader bytes;
    uint32_t text_count;
    uint32_t texts_used;
} SheetReader;

static uint32_t get_text(SheetReader *reader)
{
    uint32_t number = bytes_get_below(&reader->bytes, reader->texts_used + 1);
    if (number)
        return number - 1;
    if (reader->texts_used == reader->text_count)
        bytes_fail(&reader->bytes);
    return reader->bytes.failed ? 0 : reader->texts_used++;
}

static SheetSide get_side(SheetReader *reader)
{
    SheetSide side = {get_text(reader)};
    side.thing = get_text(reader);
    side.state = get_text(reader);
    side.sentence = bytes_get_below(&reader->bytes, INT32_MAX);
    uint32_t marks = bytes_get_below(&reader->bytes, (uint64_t)MODALITY_COUNT * PART_ROLE_COUNT);
    side.modality = (uint8_t)(marks / PART_ROLE_COUNT);
    side.role = marks % PART_ROLE_COUNT;
    return side;
}

static SheetLink get_link(ByteReader *bytes, uint32_t side_count)
{
    SheetLink link = {bytes_get_below(bytes, side_count)};
    link.effect = bytes_get_below(bytes, side_count);
    link.confidence = (float)bytes_get_below(bytes, CONFIDENCE_STEPS + 1) / CONFIDENCE_STEPS;
    uint32_t marks = bytes_get_below(bytes, (uint64_t)MODALITY_COUNT * LINK_KIND_COUNT * 2);
    link.marked = marks % 2;
    link.kind = marks / 2 % LINK_KIND_COUNT;
    link.modality = (uint8_t)(marks / 2 / LINK_KIND_COUNT);
    return link;
}

static SheetStory get_story(SheetReader *reader, Arena *arena)
{
    uint32_t side_count = bytes_get_count(&reader->bytes);
    SheetSide *sides = ARENA_NEW(arena, SheetSide, side_count);
    for (uint32_t i = 0; i < side_count; i++)
        sides[i] = get_side(reader);
    uint32_t link_count = bytes_get_count(&reader->bytes);
    SheetLink *links = ARENA_NEW(arena, SheetLink, link_count);
    for (uint32_t i = 0; i < link_count; i++)
        links[i] = get_link(&reader->bytes, side_count);
    return (SheetStory){sides, links, side_count, link_count};
}

bool story_sheet_read(Text data, Arena *arena, StorySheet *sheet)
{
    SheetReader reader = {0};
    if (!decompress(data, LARGEST_SHEET, arena, &reader.bytes.rest))
        return false;
    reader.text_count = bytes_get_count(&reader.bytes);
    Text *texts = ARENA_NEW(arena, Text, reader.text_count);
    for (uint32_t i = 0; i < reader.text_count; i++)
        texts[i] = bytes_get_text(&reader.bytes);
    uint32_t story_count = bytes_get_count(&reader.bytes);
    SheetStory *stories = ARENA_NEW(arena, SheetStory, story_count);
    for (uint32_t i = 0; i < story_count; i++)
        stories[i] = get_story(&reader, arena);
    *sheet = (StorySheet){texts, reader.text_count, stories, story_count};
    return !reader.bytes.failed;
}
