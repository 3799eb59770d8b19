/* Unpacks a block, trusting nothing in it. */
#include "records/block.h"

#include "base/bytes.h"
#include "records/layout.h"
#include "records/stored_text.h"

typedef struct {
    Cut word[2], general[2]; /* the text, then the key */
    NounKind kind;
} NounCut;

typedef struct BlockReader {
    Arena *arena;
    DocumentRecord *documents;
    uint32_t unpacked;
    ByteReader sections[SECTION_COUNT];
    bool failed;
    uint32_t sizes[TABLE_COUNT];
    uint32_t defined[TABLE_COUNT];
    NounCut *nouns;
    Event *endings;
    Argument *slots;
    Word *words;
} Reader;

static bool is_sound(Reader *reader)
{
    for (int i = 0; i < SECTION_COUNT; i++)
        reader->failed |= reader->sections[i].failed;
    return !reader->failed;
}

/* How many things follow, each of which takes a byte of `section` at least. */
static uint32_t get_count(Reader *reader, Section from, unsigned section)
{
    uint32_t count =
        bytes_get_below(&reader->sections[from], reader->sections[section].rest.size + 1);
    return reader->failed ? 0 : count;
}

static int32_t get_target(Reader *reader, uint32_t from, uint32_t count)
{
    int64_t code = bytes_get_below(&reader->sections[SECTION_TARGETS], UINT32_MAX);
    int64_t to = code % 2 ? from + code / 2 : from - code / 2;
    reader->failed |= code && (to < 0 || to >= count);
    return code && !reader->failed ? (int32_t)to : -1;
}

static uint32_t get_bunsetsu(Reader *reader, uint32_t from, uint32_t count)
{
    int32_t at = get_target(reader, from, count);
    reader->failed |= at < 0;
    return (uint32_t)at;
}

static void get_cuts(ByteReader *in, Cut cuts[2])
{
    for (Cut *cut = cuts; cut < cuts + 2; cut++) {
        uint64_t code = bytes_get_number(in);
        *cut = (Cut){0};
        if (code >= SPELLED) {
            Text text = bytes_take(in, code - SPELLED);
            *cut = (Cut){text.data, .size = (uint32_t)text.size};
        } else if (code == CUT_FROM_LIKELY) {
            cut->front = bytes_get_below(in, LARGEST_BLOCK);
            cut->back = bytes_get_below(in, LARGEST_BLOCK);
        }
    }
}

static Text cut_text(const Cut *cut, Text likely)
{
    if (cut->spelled)
        return (Text){cut->spelled, cut->size};
    return text_slice(likely, cut->front, likely.size - MIN(cut->back, likely.size));
}

static inline void cut_word(const Cut cuts[2], Text likely_text, Text likely_key, Word *word)
{
    Text text = cut_text(&cuts[0], likely_text);
    bool as_likely = !cuts[0].spelled && text.size == likely_text.size;
    word->text = text;
    word->key = cut_text(&cuts[1], as_likely ? likely_key : text);
}

/* The entry of `table` that comes next. `*definition` is where to read it from if it is new. */
static uint32_t get_citation(Reader *reader, Table table, ByteReader **definition)
{
    uint32_t number = bytes_get_below(&reader->sections[table], reader->defined[table] + 1);
    *definition = number ? NULL : &reader->sections[SECTION_DEFINITIONS];
    if (number)
        return number - 1;
    if (reader->defined[table] < reader->sizes[table])
        return reader->defined[table]++;
    reader->failed = true;
    return 0;
}

static void get_noun(Reader *reader, Text written, Noun *noun)
{
    ByteReader *in;
    NounCut *cut = &reader->nouns[get_citation(reader, TABLE_NOUNS, &in)];
    if (in) {
        get_cuts(in, cut->word);
        get_cuts(in, cut->general);
        cut->kind = bytes_get_below(in, NOUN_KIND_COUNT);
    }
    cut_word(cut->word, written, written, &noun->word);
    cut_word(cut->general, noun->word.text, noun->word.key, &noun->general);
    noun->kind = cut->kind;
    noun->head = 0;
}

static Word get_word(Reader *reader)
{
    ByteReader *in;
    Word *word = &reader->words[get_citation(reader, TABLE_WORDS, &in)];
    if (in) {
        Cut cuts[2];
        get_cuts(in, cuts);
        cut_word(cuts, TEXT(""), TEXT(""), word);
    }
    return *word;
}

static const Event *get_ending(Reader *reader)
{
    ByteReader *in;
    Event *ending = &reader->endings[get_citation(reader, TABLE_ENDINGS, &in)];
    if (in) {
        *ending = (Event){.kind = bytes_get_below(in, EVENT_KIND_COUNT)};
        ending->voice = bytes_get_below(in, VOICE_COUNT);
        ending->connective = bytes_get_below(in, CONNECTIVE_COUNT);
        ending->modality = bytes_get_below(in, MODALITY_COUNT);
        uint64_t flags = bytes_get_number(in);
        ending->negated = flags & FLAG_NEGATED;
        ending->light = flags & FLAG_LIGHT;
        ending->framing = flags & FLAG_FRAMING;
        ending->past = flags & FLAG_PAST;
        ending->continuous = flags & FLAG_CONTINUOUS;
        ending->connective_text = bytes_get_text(in);
    }
    return ending;
}

static const Argument *get_slot(Reader *reader)
{
    ByteReader *in;
    Argument *slot = &reader->slots[get_citation(reader, TABLE_SLOTS, &in)];
    if (in) {
        *slot = (Argument){.attachment = bytes_get_below(in, ATTACHMENT_COUNT)};
        slot->circumstance = bytes_get_number(in);
        slot->particle = bytes_get_text(in);
        slot->role = bytes_get_text(in);
    }
    return slot;
}

static void get_events(Reader *reader, uint32_t bunsetsu_count, EventList *list)
{
    list->opener = bytes_get_below(&reader->sections[SECTION_COUNTS], CONNECTIVE_COUNT);
    list->count = get_count(reader, SECTION_COUNTS, TABLE_ENDINGS);
    list->events = ARENA_NEW(reader->arena, Event, list->count);
    for (uint32_t i = 0; i < list->count && !reader->failed; i++) {
        Event *event = &list->events[i];
        *event = *get_ending(reader);
        event->form = get_word(reader);
        event->bunsetsu = get_bunsetsu(reader, i ? event[-1].bunsetsu : 0, bunsetsu_count);
        event->governor = get_target(reader, i, list->count);
        reader->failed |= event->governor == (int32_t)i;
        event->argument_count = get_count(reader, SECTION_TARGETS, TABLE_SLOTS);
        event->arguments = ARENA_NEW(reader->arena, Argument, event->argument_count);
        for (uint32_t k = 0; k < event->argument_count; k++) {
            event->arguments[k] = *get_slot(reader);
            event->arguments[k].bunsetsu = get_bunsetsu(reader, event->bunsetsu, bunsetsu_count);
        }
    }
}

static void get_sentence(Reader *reader, ByteReader *document, SentenceRecord *record)
{
    ByteReader *in = &reader->sections[SECTION_COUNTS];
    bytes_take(document, bytes_get_number(in));
    Text text = bytes_take(document, bytes_get_number(in));
    uint32_t count = get_count(reader, SECTION_COUNTS, TABLE_NOUNS);
    Bunsetsu *bunsetsu = ARENA_NEW(reader->arena, Bunsetsu, count);
    Noun *nouns = ARENA_NEW(reader->arena, Noun, count);
    for (uint32_t i = 0, begin = 0; i < count; begin = bunsetsu[i++].end) {
        uint32_t size = bytes_get_below(&reader->sections[SECTION_SIZES], text.size - begin + 1);
        bunsetsu[i] = (Bunsetsu){.begin = begin, .end = begin + size};
        bunsetsu[i].head = get_target(reader, i, count);
        reader->failed |= bunsetsu[i].head == (int32_t)i;
        get_noun(reader, text_slice(text, begin, begin + size), &nouns[i]);
    }
    record->sentence = (Sentence){.text = text, .bunsetsu = bunsetsu, .bunsetsu_count = count};
    record->events = (EventList){.nouns = nouns};
    get_events(reader, count, &record->events);
}

static Word get_word_of_side(Reader *reader, Text document, const Side *side)
{
    ByteReader *in = &reader->sections[SECTION_SPANS];
    uint64_t code = bytes_get_number(in);
    if (code == 1)
        return get_word(reader);
    uint32_t back = code ? bytes_get_below(in, side->end + 1ULL) : 0;
    Text text = text_slice(document, side->end - back, side->end - back + MIN(code / 2, back));
    return (Word){text, text};
}

static void get_side(Reader *reader, const DocumentRecord *document, const Side *before, Side *side)
{
    ByteReader *in = &reader->sections[SECTION_SIDES];
    side->sentence =
        before->sentence + bytes_get_below(in, document->sentence_count - before->sentence);
    uint32_t first = side->sentence == before->sentence ? before->bunsetsu : 0;
    uint32_t count = in->failed ? 0 : document->sentences[side->sentence].sentence.bunsetsu_count;
    side->bunsetsu = first + bytes_get_below(in, count - first);
    uint32_t code = bytes_get_below(in, MODALITY_COUNT * 2ULL);
    side->modality = code / 2;
    in = &reader->sections[SECTION_SPANS];
    side->end = before->end + bytes_get_below(in, document->text.size - before->end + 1);
    side->begin = side->end - bytes_get_below(in, side->end + 1ULL);
    side->text = get_word_of_side(reader, document->text, side).text;
    side->thing = get_word_of_side(reader, document->text, side);
    side->state = get_word(reader);
    if (code % 2)
        side->text = side->text.size ? arena_join(reader->arena, side->text, side->state.text)
                                     : side->state.text;
}

static Link get_link(Reader *reader, uint32_t side_count)
{
    ByteReader *in = &reader->sections[SECTION_LINKS];
    Link link = {bytes_get_below(in, side_count)};
    link.effect = bytes_get_below(in, side_count);
    uint32_t code = bytes_get_below(in, (uint64_t)MODALITY_COUNT * LINK_KIND_COUNT);
    link.kind = code % LINK_KIND_COUNT;
    link.modality = code / LINK_KIND_COUNT;
    link.confidence = (float)bytes_get_below(in, CONFIDENCE_STEPS + 1) / CONFIDENCE_STEPS;
    link.marker = get_word(reader).text;
    return link;
}

static Story get_story(Reader *reader, const DocumentRecord *document)
{
    Story story = {.side_count = get_count(reader, SECTION_SIDES, SECTION_SPANS)};
    Side *sides = ARENA_NEW(reader->arena, Side, story.side_count);
    for (uint32_t i = 0; i < story.side_count && is_sound(reader); i++)
        get_side(reader, document, i ? &sides[i - 1] : &(Side){0}, &sides[i]);
    story.link_count = get_count(reader, SECTION_LINKS, SECTION_LINKS);
    story.doubtful_count = get_count(reader, SECTION_LINKS, SECTION_LINKS);
    Link *links = ARENA_NEW(reader->arena, Link, (size_t)story.link_count + story.doubtful_count);
    for (uint32_t i = 0; i < story.link_count + story.doubtful_count; i++)
        links[i] = get_link(reader, story.side_count);
    story.sides = sides;
    story.links = links;
    return story;
}

static bool get_document(Reader *reader, DocumentRecord *record)
{
    record->name = bytes_get_text(&reader->sections[SECTION_NAMES]);
    record->text = bytes_get_text(&reader->sections[SECTION_TEXTS]);
    record->sentence_count = get_count(reader, SECTION_NAMES, SECTION_COUNTS);
    record->parts = parts_read(&reader->sections[SECTION_PARTS], record->text, reader->arena,
                               &record->part_count);
    reader->failed |= record->sentence_count && !record->part_count;
    SentenceRecord *sentences = ARENA_NEW(reader->arena, SentenceRecord, record->sentence_count);
    record->sentences = sentences;
    ByteReader text = {record->text};
    for (uint32_t i = 0; i < record->sentence_count && !reader->failed; i++)
        get_sentence(reader, &text, &sentences[i]);
    record->story = get_story(reader, record);
    return is_sound(reader) && !text.failed;
}

bool block_open(Text plain, Arena *arena, Block *block)
{
    ByteReader in = {plain};
    Reader reader = {arena};
    uint64_t tables = bytes_get_number(&in);
    if (tables != TABLE_COUNT || bytes_get_number(&in) != SECTION_COUNT)
        return false;
    uint32_t count = bytes_get_count(&in);
    for (int i = 0; i < TABLE_COUNT; i++)
        reader.sizes[i] = bytes_get_count(&in);
    uint64_t sizes[SECTION_COUNT];
    for (int i = 0; i < SECTION_COUNT; i++)
        sizes[i] = bytes_get_number(&in);
    for (int i = 0; i < SECTION_COUNT; i++)
        reader.sections[i] = (ByteReader){bytes_take(&in, sizes[i])};
    if (in.failed)
        return false;
    /* One more than declared, for a damaged citation to land on. */
    reader.nouns = ARENA_NEW(arena, NounCut, reader.sizes[TABLE_NOUNS] + 1);
    reader.endings = ARENA_NEW(arena, Event, reader.sizes[TABLE_ENDINGS] + 1);
    reader.slots = ARENA_NEW(arena, Argument, reader.sizes[TABLE_SLOTS] + 1);
    reader.words = ARENA_NEW0(arena, Word, reader.sizes[TABLE_WORDS] + 1);
    reader.documents = ARENA_NEW(arena, DocumentRecord, count);
    *block = (Block){reader.documents, count, ARENA_NEW(arena, Reader, 1)};
    *block->reader = reader;
    return true;
}

bool block_unpack(Block *block, uint32_t count)
{
    Reader *reader = block->reader;
    while (reader->unpacked < count && !reader->failed)
        reader->failed = !get_document(reader, &reader->documents[reader->unpacked++]);
    return !reader->failed;
}

bool block_read(Text data, Arena *arena, Block *block)
{
    Text plain;
    return block_decompress(data, arena, &plain) && block_open(plain, arena, block) &&
           block_unpack(block, block->count);
}
