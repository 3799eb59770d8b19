/* Inverts the records: some blocks give a row for every spelling of every term in them, the rows of
 * a term are brought together, and the terms are bound into sheets. */
#include "store/index_terms.h"

#include "base/compression.h"
#include "base/hash.h"
#include "store/term.h"

enum {
    SHEET_BYTES = 32 << 10,
};

/* Of a sheet's texts and its entries. Postings gain little from the entropy code, which a negative
 * level leaves out, and undoing it would be a third of a search for compounds. */
static const int compression_levels[2] = {1, -1};

typedef struct PostingNode {
    Posting posting;
    struct PostingNode *next;
} PostingNode;

/* One spelling of a term. */
typedef struct {
    int64_t id;
    int64_t form;
    Text text;
    uint32_t flags;
    uint32_t count;
    PostingNode *first;
    PostingNode *last;
} Spelled;

struct Inversion {
    const Lexicon *lexicon;
    Arena arena;
    Map spellings;
};

/* ---- From a block to rows ---- */

/* `spelling` is a hash of its text. A new one has no text yet, and no count. */
static Spelled *find_spelling(Inversion *inversion, int64_t id, uint64_t spelling)
{
    Spelled *known = map_insert(&inversion->spellings, (uint64_t)id ^ spelling, NULL);
    known->id = id;
    return known;
}

static void note_place(Inversion *inversion, Spelled *known, uint32_t flags, Posting posting)
{
    known->flags |= flags;
    if (known->count && known->last->posting == posting)
        return;
    PostingNode *node = ARENA_NEW(&inversion->arena, PostingNode, 1);
    *node = (PostingNode){posting};
    *(known->count ? &known->last->next : &known->first) = node;
    known->last = node;
    known->count++;
}

static void note_event(Inversion *inversion, const Event *event, const Phrase *phrase,
                       Posting posting)
{
    Arena *arena = &inversion->arena;
    int64_t form = term_id(TERM_FORM, phrase->form_key);
    uint32_t flags = (event->negated ? TERM_NEGATED : 0) | (event->framing ? TERM_VAGUE : 0);
    uint64_t spelling = hash_text(phrase->form);
    Spelled *term = find_spelling(inversion, form, spelling);
    if (!term->count)
        term->text = arena_copy(arena, phrase->form);
    note_place(inversion, term, flags | (event->light ? TERM_VAGUE : 0), posting);
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        const Item *item = &phrase->items[i];
        term = find_spelling(inversion, term_id(TERM_PHRASE, phrase_key(phrase, 1U << i)),
                             hash_join(spelling, hash_text(item->noun)));
        if (!term->count)
            term->text =
                arena_join(arena, arena_join(arena, item->noun, item->particle), phrase->form);
        term->form = form;
        note_place(inversion, term, flags, posting);
    }
}

static void note_word(Inversion *inversion, Word word, Posting posting)
{
    uint64_t key = hash_text(word.key);
    lexicon_rewrite_noun(inversion->lexicon, &word.text, &key);
    Spelled *term = find_spelling(inversion, term_id(TERM_NOUN, key),
                                  text_equal(word.text, word.key) ? key : hash_text(word.text));
    if (!term->count)
        term->text = arena_copy(&inversion->arena, word.text);
    note_place(inversion, term, 0, posting);
}

/* 2tトラック counts as itself and as トラック; 5m and 3月10日 don't count. */
static void note_noun(Inversion *inversion, const Noun *noun, Posting posting)
{
    if (!noun->word.text.size || noun->kind == NOUN_EMPTY)
        return;
    if (noun->general.text.size)
        note_word(inversion, noun->general, posting);
    if (noun->kind != NOUN_QUANTITY && noun->kind != NOUN_TIME &&
        !text_equal(noun->general.key, noun->word.key))
        note_word(inversion, noun->word, posting);
}

static void note_sentence(Inversion *inversion, const SentenceRecord *record, Posting posting)
{
    const EventList *events = &record->events;
    for (uint32_t i = 0; i < events->count; i++) {
        Phrase phrase;
        if (event_is_reported(&events->events[i]) &&
            lexicon_phrase(inversion->lexicon, events, i, &phrase))
            note_event(inversion, &events->events[i], &phrase, posting);
    }
    for (uint32_t i = 0; i < record->sentence.bunsetsu_count; i++)
        note_noun(inversion, &events->nouns[i], posting);
}

static void write_spelling(const Spelled *term, GString *rows)
{
    size_t begin = row_begin(rows, (uint64_t)term->id << 1);
    bytes_put_text(rows, term->text);
    bytes_put_number(rows, (uint64_t)term->count << 2 | term->flags);
    if (term_kind(term->id) == TERM_PHRASE)
        bytes_put_hash(rows, (uint64_t)term->form);
    Posting previous = 0;
    for (const PostingNode *node = term->first; node; previous = node->posting, node = node->next)
        posting_write(rows, previous, node->posting);
    row_end(rows, begin);
}

Inversion *inversion_create(const Lexicon *lexicon)
{
    Inversion *inversion = g_new(Inversion, 1);
    *inversion = (Inversion){lexicon, .spellings = MAP_OF(Spelled)};
    return inversion;
}

void inversion_add(Inversion *inversion, uint32_t id, const DocumentRecord *document)
{
    for (uint32_t i = 0; i < document->sentence_count; i++) {
        if (sentence_part(document, i)->role != PART_MEASURE)
            note_sentence(inversion, &document->sentences[i], posting_of(id, i));
    }
}

void inversion_finish(Inversion *inversion, GString *rows)
{
    for (uint32_t i = 0; i < inversion->spellings.count; i++)
        write_spelling(map_value_at(&inversion->spellings, i), rows);
    map_free(&inversion->spellings);
    arena_free(&inversion->arena);
    g_free(inversion);
}

/* ---- From rows to terms ---- */

typedef struct {
    Text text;
    uint64_t count;
} SpellingCount;

static Text commonest(const SpellingCount *tallies, uint32_t count)
{
    const SpellingCount *best = tallies;
    for (const SpellingCount *tally = tallies + 1; tally < tallies + count; tally++) {
        if (tally->count > best->count ||
            (tally->count == best->count && text_compare(tally->text, best->text) < 0))
            best = tally;
    }
    return best->text;
}

/* Leaves the term's postings, in order, in `postings`. */
static StoredTerm join_rows(const Group *group, GArray *postings, Arena *arena)
{
    StoredTerm term = {(int64_t)(group->key >> 1)};
    SpellingCount *tallies = ARENA_NEW0(arena, SpellingCount, group->count);
    uint32_t spellings = 0;
    g_array_set_size(postings, 0);
    for (uint32_t i = 0; i < group->count; i++) {
        ByteReader in = {group->payloads[i]};
        Text text = bytes_get_text(&in);
        uint64_t code = bytes_get_number(&in);
        uint32_t at = 0;
        while (at < spellings && !text_equal(tallies[at].text, text))
            at++;
        spellings = MAX(spellings, at + 1);
        tallies[at] = (SpellingCount){text, tallies[at].count + (code >> 2)};
        term.flags |= code & 3;
        if (term_kind(term.id) == TERM_PHRASE)
            term.form = (int64_t)bytes_get_hash(&in);
        guint next = postings->len;
        g_array_set_size(postings, next + (guint)(code >> 2));
        for (Posting posting = 0; posting_read(&in, &posting);)
            g_array_index(postings, Posting, next++) = posting;
    }
    postings_settle(postings);
    const Posting *all = (Posting *)postings->data;
    for (guint i = 0; i < postings->len; i++)
        term.documents += !i || posting_document(all[i]) != posting_document(all[i - 1]);
    term.text = commonest(tallies, spellings);
    return term;
}

typedef struct {
    int64_t id;
    Text bytes;
} Joined;

static int compare_joined(const void *left, const void *right)
{
    const Joined *a = left;
    const Joined *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static Text term_bytes(StoredTerm term, const GArray *postings, GString *buffer, Arena *arena)
{
    const Posting *all = (Posting *)postings->data;
    g_string_truncate(buffer, 0);
    for (guint i = 0; i < postings->len; i++)
        posting_write(buffer, i ? all[i - 1] : 0, all[i]);
    term.postings = arena_copy(arena, text_of_buffer(buffer));
    term_write(g_string_truncate(buffer, 0), &term);
    return arena_copy(arena, text_of_buffer(buffer));
}

/* Pieces follow the order of the keys, so sorting each sorts all. */
static bool join_terms(const Task *task)
{
    uint32_t count;
    const Group *groups = rows_group(task->input, task->arena, &count);
    Joined *terms = ARENA_NEW(task->arena, Joined, count);
    uint32_t kept = 0;
    g_autoptr(GArray) postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (const Group *group = groups; group < groups + count; group++) {
        StoredTerm term = join_rows(group, postings, task->arena);
        if (term_kind(term.id) != TERM_PHRASE || term.documents >= FEWEST_PHRASE_DOCUMENTS)
            terms[kept++] = (Joined){term.id, term_bytes(term, postings, buffer, task->arena)};
    }
    qsort(terms, kept, sizeof *terms, compare_joined);
    for (uint32_t i = 0; i < kept; i++) {
        size_t begin = row_begin(task->rows, (uint64_t)terms[i].id << 1);
        text_append(task->rows, terms[i].bytes);
        row_end(task->rows, begin);
    }
    return true;
}

/* ---- From terms to sheets ---- */

typedef struct {
    Statement insert;
    ZSTD_CCtx *compressor;
    GString *frames[2]; /* texts and entries */
    int64_t last;
} Binder;

static void bind_sheet(Binder *binder)
{
    if (!binder->frames[0]->len)
        return;
    g_auto(Arena) arena = {0};
    Text packed[2];
    for (int i = 0; i < 2; i++) {
        GString *plain = binder->frames[i];
        size_t room = ZSTD_compressBound(plain->len);
        char *data = arena_alloc(&arena, room);
        packed[i] =
            (Text){data, zstd_result(ZSTD_compressCCtx(binder->compressor, data, room, plain->str,
                                                       plain->len, compression_levels[i]))};
        g_string_truncate(plain, 0);
    }
    RUN(&binder->insert, INTEGER(binder->last), BLOB(packed[0]), BLOB(packed[1]));
}

static void bind_terms(void *context, Text rows)
{
    Binder *binder = context;
    for (Row row; row_next(&rows, &row);) {
        int64_t id = (int64_t)(row.key >> 1);
        if (term_kind(id) != term_kind(binder->last) ||
            binder->frames[0]->len + binder->frames[1]->len >= SHEET_BYTES)
            bind_sheet(binder);
        ByteReader in = {row.payload};
        bytes_put_text(binder->frames[0], bytes_get_text(&in));
        text_append(binder->frames[1], in.rest);
        binder->last = id;
    }
}

bool terms_write(LocalRunner *local, JitaiError **error)
{
    static const Step join = {N_("writing the index"), DATASET_POSTINGS, DATASET_TERMS, join_terms};
    Database *database = local->database;
    Runner runner = local_runner(local);
    Binder binder = {statement_prepare(database, "INSERT INTO terms VALUES (?, ?, ?)"),
                     zstd_compressor_create(),
                     {g_string_new(NULL), g_string_new(NULL)}};
    bool built = runner_run(&runner, &join, NULL, error) &&
                 local_runner_drain(local, DATASET_TERMS, bind_terms, &binder, error);
    bind_sheet(&binder);
    statement_clear(&binder.insert);
    ZSTD_freeCCtx(binder.compressor);
    g_string_free(binder.frames[0], TRUE);
    g_string_free(binder.frames[1], TRUE);
    return built && database_check(database, error);
}
