/* The stored form of terms. */
#include "store/term.h"

#include "base/compression.h"
#include "base/hash.h"

enum {
    LARGEST_FRAME = 1 << 30,
    /* An entry starts with one number: its documents, its flags, and this bit. Most keys are the
     * hash of the term's text, and then need no room. */
    HAS_OWN_ID = 1,
};

static int compare_postings(const void *a, const void *b)
{
    return (*(const Posting *)a > *(const Posting *)b) -
           (*(const Posting *)a < *(const Posting *)b);
}

void postings_settle(GArray *postings)
{
    Posting *all = (Posting *)postings->data;
    guint kept = 1;
    while (kept < postings->len && all[kept - 1] < all[kept])
        kept++;
    if (kept >= postings->len)
        return;
    g_array_sort(postings, compare_postings);
    kept = 1;
    for (guint i = 1; i < postings->len; i++) {
        if (all[i] != all[kept - 1])
            all[kept++] = all[i];
    }
    g_array_set_size(postings, kept);
}

void term_write(GString *out, const StoredTerm *term)
{
    TermKind kind = term_kind(term->id);
    bool has_own_id = term->id != term_id(kind, hash_text(term->text));
    bytes_put_text(out, term->text);
    bytes_put_number(out, (uint64_t)term->documents << 3 | term->flags << 1 | has_own_id);
    if (has_own_id)
        bytes_put_hash(out, (uint64_t)term->id);
    if (kind == TERM_PHRASE)
        bytes_put_hash(out, (uint64_t)term->form);
    bytes_put_text(out, term->postings);
}

bool sheet_unpack(Text frame, Arena *arena, Text *plain)
{
    return decompress(frame, LARGEST_FRAME, arena, plain);
}

bool sheet_read(TermKind kind, Text texts, Text entries, Text part, GArray *terms)
{
    ByteReader names = {texts};
    ByteReader in = {entries};
    const char *match = text_find(texts, part);
    while (match && names.rest.size && !in.failed) {
        StoredTerm term = {.text = bytes_get_text(&names)};
        uint64_t code = bytes_get_number(&in);
        term.id = code & HAS_OWN_ID ? (int64_t)bytes_get_hash(&in) : 0;
        term.form = kind == TERM_PHRASE ? (int64_t)bytes_get_hash(&in) : 0;
        term.postings = bytes_get_text(&in);
        if (part.size && term.text.size && match < term.text.data)
            match = text_find(text_slice(texts, (size_t)(term.text.data - texts.data), texts.size),
                              part);
        if (part.size &&
            !(match && term.text.size && match + part.size <= term.text.data + term.text.size))
            continue;
        term.documents = (uint32_t)(code >> 3);
        term.flags = code >> 1 & 3;
        if (!(code & HAS_OWN_ID))
            term.id = term_id(kind, hash_text(term.text));
        g_array_append_val(terms, term);
    }
    return !names.failed && !in.failed;
}
