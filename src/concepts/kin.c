/* Reads a row's thing and state from the wording that stands for it. */
#include "concepts/kin.h"

#include "vectors/cut.h"

typedef struct {
    uint64_t key; /* 0 for none */
    Text name;
} Kin;

/* ポンプ of 燃料ポンプ; but 駐車場 whole, since one character is no name. */
static Kin thing_kin(const Tale *tale, const SheetSide *side)
{
    Text thing = tale_saying(tale, side->thing)->text;
    Piece pieces[PIECE_LIMIT];
    uint32_t count = thing.size ? cut_words(thing, pieces) : 0;
    if (!count)
        return (Kin){0};
    while (count > 1 && pieces[count - 2].word && !g_ascii_isdigit(*pieces[count - 2].text.data) &&
           thing.data + thing.size - pieces[count - 1].text.data <= 3)
        count--;
    Text head = text_slice(thing, (size_t)(pieces[count - 1].text.data - thing.data), thing.size);
    return (Kin){gist_key(stories_gist(tale->stories, head)), head};
}

/* 破損する makes a family, and 多い, 作業する or the 崩す of バランスを崩す does not. */
static Kin state_kin(const Tale *tale, const SheetSide *side)
{
    const Gist *gist = tale_gist(tale, side->state);
    const Gist *whole = tale_gist(tale, side->text);
    bool is_deed = whole->count > 1 && whole->words[whole->count - 2].tie == TIE_OBJECT &&
                   !gist_head(whole).denied;
    if (is_deed || gist_head(gist).family < GRADED_FAMILY_LIMIT ||
        tale_traits(tale, side->state)->valence > 0)
        return (Kin){0};
    return (Kin){gist_key(gist), tale_saying(tale, side->state)->text};
}

/* Gives the groups that have no family yet the one that they share, as its first group words it. */
static void share_kin(Stories *stories, const GPtrArray *groups,
                      Kin (*kin_of)(const Tale *, const SheetSide *))
{
    typedef struct {
        RowGroup *first;
        Text name;
    } Family;
    g_auto(Map) families = MAP_OF(Family);
    for (uint32_t i = 0; i < groups->len; i++) {
        RowGroup *group = groups->pdata[i];
        if (group->family.size)
            continue;
        Spot spot = group->model->spot;
        Tale tale = stories_tale(stories, spot.document);
        Kin kin = kin_of(&tale, &tale.story.sides[spot.side]);
        Family *family = kin.key ? map_insert(&families, kin.key, NULL) : NULL;
        if (family && family->first)
            family->first->family = group->family = family->name;
        else if (family)
            *family = (Family){group, kin.name};
    }
}

static int largest_first(const void *first, const void *second)
{
    const RowGroup *a = *(RowGroup *const *)first, *b = *(RowGroup *const *)second;
    return (a->documents < b->documents) - (a->documents > b->documents);
}

void find_families(Stories *stories, const Groups *groups)
{
    g_autoptr(GPtrArray) told = g_ptr_array_new();
    for (uint32_t i = 0; i < groups->groups->len; i++) {
        if (group_at(groups, i)->documents && group_at(groups, i)->model)
            g_ptr_array_add(told, group_at(groups, i));
    }
    g_ptr_array_sort(told, largest_first);
    share_kin(stories, told, thing_kin);
    share_kin(stories, told, state_kin);
}
