/* Holds the sheets of a corpus, and works out what a question needs of their texts. */
#include "concepts/stories.h"

#include "base/hash.h"
#include "concepts/endings.h"

Stories *stories_create(Text model)
{
    Stories *stories = g_new(Stories, 1);
    *stories = (Stories){.sheets = g_array_new(FALSE, FALSE, sizeof(HeldSheet)),
                         .sayings = MAP_OF(Saying *),
                         .judge = judge_create(model.size ? model : builtin_cause_model())};
    return stories;
}

void stories_destroy(Stories *stories)
{
    if (!stories)
        return;
    g_clear_pointer(&stories->endings, endings_destroy);
    judge_destroy(stories->judge);
    map_free(&stories->sayings);
    g_array_unref(stories->sheets);
    arena_free(&stories->arena);
    g_free(stories);
}

bool stories_add_sheet(Stories *stories, Text data)
{
    HeldSheet held = {stories->document_count};
    if (!story_sheet_read(data, &stories->arena, &held.sheet))
        return false;
    held.sayings = ARENA_NEW0(&stories->arena, Saying *, held.sheet.text_count);
    for (uint32_t i = 0; i < held.sheet.story_count; i++)
        stories->side_count += held.sheet.stories[i].side_count;
    g_clear_pointer(&stories->endings, endings_destroy);
    g_array_append_val(stories->sheets, held);
    return g_uint_checked_add(&stories->document_count, held.first_document,
                              held.sheet.story_count);
}

uint32_t stories_document_count(const Stories *stories)
{
    return stories->document_count;
}

Tale stories_tale(Stories *stories, uint32_t document)
{
    const HeldSheet *held = (const HeldSheet *)stories->sheets->data;
    for (uint32_t count = stories->sheets->len; count > 1; count -= count / 2)
        held += held[count / 2].first_document <= document ? count / 2 : 0;
    if (!stories->sheets->len || document - held->first_document >= held->sheet.story_count)
        return (Tale){stories};
    return (Tale){stories, held, held->sheet.stories[document - held->first_document]};
}

static Saying *find_saying(Stories *stories, Text text)
{
    Saying **saying = map_insert(&stories->sayings, hash_text(text), NULL);
    if (!*saying) {
        *saying = ARENA_NEW(&stories->arena, Saying, 1);
        **saying = (Saying){text, stories->sayings.count - 1};
    }
    return *saying;
}

Saying *tale_new_saying(const Tale *tale, uint32_t text)
{
    return tale->held->sayings[text] = find_saying(tale->stories, tale->held->sheet.texts[text]);
}

const Gist *saying_gist(Stories *stories, Saying *saying)
{
    if (!saying->gist) {
        Gist *gist = ARENA_NEW(&stories->arena, Gist, 1);
        *gist = gist_of(TEXT(""), saying->text);
        saying->gist = gist;
    }
    return saying->gist;
}

const Traits *saying_traits(Stories *stories, Saying *saying)
{
    if (!saying->traits) {
        Traits *traits = ARENA_NEW(&stories->arena, Traits, 1);
        *traits = judge_traits(stories->judge, saying_gist(stories, saying));
        saying->traits = traits;
    }
    return saying->traits;
}

uint32_t stories_side_count(Stories *stories, uint32_t document)
{
    return stories_tale(stories, document).story.side_count;
}

uint32_t stories_sentence(Stories *stories, Spot spot)
{
    return stories_tale(stories, spot.document).story.sides[spot.side].sentence;
}

Text stories_wording(Stories *stories, Spot spot)
{
    Tale tale = stories_tale(stories, spot.document);
    if (spot.side >= tale.story.side_count)
        return TEXT("");
    return tale.held->sheet.texts[tale.story.sides[spot.side].text];
}

const Gist *stories_gist(Stories *stories, Text wording)
{
    Saying **known = map_find(&stories->sayings, hash_text(wording));
    return saying_gist(stories,
                       known ? *known : find_saying(stories, arena_copy(&stories->arena, wording)));
}
