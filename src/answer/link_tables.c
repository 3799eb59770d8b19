/* Gives programs a row for each link, and people a row for each chain of them. */
#include "answer/link_tables.h"

static const AnswerColumn side_members[] = {{"text"}, {"state"}, {"thing"}, {"begin"}, {"end"}};

enum {
    SIDE_MEMBERS = G_N_ELEMENTS(side_members),
    LINK_MEMBERS = 5, /* the columns before the sides */
};

static const AnswerColumn json_columns[] = {
    {"document", .graph = GRAPH_DATA},
    {"relation", .graph = GRAPH_LABEL},
    {"confidence", .graph = GRAPH_DATA},
    {"modality"},
    {"marker"},
    {"cause", .graph = GRAPH_SOURCE, .members = side_members},
    {"effect", .graph = GRAPH_TARGET, .members = side_members},
    {"count", .graph = GRAPH_WEIGHT, .only = FOR_ROWS},
};

static const AnswerColumn flat_columns[] = {
    {"document"}, {"relation"},     {"confidence"},   {"modality"},     {"marker"},
    {"cause"},    {"cause_state"},  {"cause_thing"},  {"cause_begin"},  {"cause_end"},
    {"effect"},   {"effect_state"}, {"effect_thing"}, {"effect_begin"}, {"effect_end"},
};

static const AnswerColumn chain_columns[] = {
    {NULL, N_("report")},
    {NULL, N_("chain")},
    {NULL, N_("setting"), STYLE_LOOSE},
};

JitaiAnswer *link_tables_create(Audience audience)
{
    JitaiAnswer *answer = answer_create();
    if (audience & FOR_JSON)
        ANSWER_TABLE(answer, "links", FOR_JSON, json_columns);
    if (audience & FOR_ROWS)
        ANSWER_TABLE(answer, "links", FOR_ROWS, flat_columns);
    if (audience & FOR_PEOPLE)
        ANSWER_TABLE(answer, "chains", FOR_PEOPLE, chain_columns);
    return answer;
}

typedef struct {
    JitaiAnswer *answer;
    Datum name;
    const Story *story;
    Datum (*sides)[SIDE_MEMBERS]; /* set only for those in a link */
} LinkTabler;

static void describe_sides(LinkTabler *telling, Text text, const bool *linked)
{
    const Story *story = telling->story;
    JitaiAnswer *answer = telling->answer;
    telling->sides = arena_alloc(&answer->arena, story->side_count * sizeof *telling->sides);
    CodePoints counter = {text};
    for (uint32_t i = 0; i < story->side_count; i++) {
        const Side *side = &story->sides[i];
        if (!linked[i])
            continue;
        Datum *members = telling->sides[i];
        members[0] = answer_text(answer, side->text);
        members[1] = answer_text(answer, side->state.text);
        members[2] = answer_text(answer, side->thing.text);
        members[3] = datum_integer(code_points_before(&counter, side->begin));
        members[4] = datum_integer(code_points_before(&counter, side->end));
    }
}

static void add_link(const LinkTabler *telling, AnswerTable *table, const Link *link)
{
    Datum cells[G_N_ELEMENTS(flat_columns)] = {
        telling->name,
        datum_string(link_kind_name(link->kind)),
        datum_real(link_confidence(link)),
        datum_string(modality_name(link->modality)),
        answer_text(telling->answer, link->marker),
    };
    const Datum *sides[2] = {telling->sides[link->cause], telling->sides[link->effect]};
    for (size_t i = 0; i < 2; i++) {
        if (table->audience == FOR_ROWS)
            memcpy(cells + LINK_MEMBERS + i * SIDE_MEMBERS, sides[i], sizeof *telling->sides);
        else
            cells[LINK_MEMBERS + i] =
                (Datum){DATUM_RECORD, .count = SIDE_MEMBERS, .items = sides[i]};
    }
    if (table->audience == FOR_JSON)
        cells[LINK_MEMBERS + 2] = datum_integer(1);
    answer_add_row(table, cells);
}

/* What is left to show of a story, for each side. */
typedef struct {
    uint32_t next_link; /* of which it may be the cause */
    uint32_t causes;    /* that lead to it */
    const Side *setting;
} Unshown;

static const Link *take_link(const Story *story, Unshown *unshown, uint32_t side)
{
    for (uint32_t *next = &unshown[side].next_link;
         *next < story->link_count && story->links[*next].cause == side;) {
        const Link *link = &story->links[(*next)++];
        if (link->kind == LINK_CAUSE) {
            unshown[link->effect].causes--;
            return link;
        }
    }
    return NULL;
}

/* Follows links from a side as far as they go. False if there was nothing to show. */
static bool add_chain(const LinkTabler *telling, AnswerTable *table, Unshown *unshown,
                      uint32_t side)
{
    const Story *story = telling->story;
    g_autoptr(GString) chain = g_string_new(NULL);
    text_append(chain, story->sides[side].text);
    const Side *setting = g_steal_pointer(&unshown[side].setting);
    bool any = setting;
    for (const Link *link; (link = take_link(story, unshown, side)); any = true) {
        side = link->effect;
        g_string_append(chain, link->modality == MODALITY_FACT ? " → " : " ⇢ ");
        text_append(chain, story->sides[side].text);
        setting = setting ? setting : g_steal_pointer(&unshown[side].setting);
    }
    if (any)
        ANSWER_ROW(table, telling->name, answer_text(telling->answer, text_of_buffer(chain)),
                   setting ? answer_text(telling->answer, setting->text) : NO_DATUM);
    return any;
}

/* Chains start where nothing leads in, and each link is in one. */
static void add_chains(const LinkTabler *telling, AnswerTable *table)
{
    const Story *story = telling->story;
    g_autofree Unshown *unshown = g_new0(Unshown, story->side_count);
    for (uint32_t i = story->link_count; i-- > 0;) {
        const Link *link = &story->links[i];
        unshown[link->cause].next_link = i;
        unshown[link->effect].causes += link->kind == LINK_CAUSE;
        if (link->kind == LINK_SETTING)
            unshown[link->effect].setting = &story->sides[link->cause];
    }
    for (int round = 0; round < 2; round++) {
        for (uint32_t side = 0; side < story->side_count; side++) {
            while ((round || !unshown[side].causes) && add_chain(telling, table, unshown, side)) {
            }
        }
    }
}

void link_tables_add(JitaiAnswer *answer, Text name, Text text, const Story *story)
{
    if (!story->link_count)
        return;
    LinkTabler telling = {answer, answer_text(answer, name), story};
    bool *linked = ARENA_NEW0(&answer->arena, bool, story->side_count);
    for (uint32_t i = 0; i < story->link_count; i++)
        linked[story->links[i].cause] = linked[story->links[i].effect] = true;
    describe_sides(&telling, text, linked);
    for (guint t = 0; t < answer->tables->len; t++) {
        AnswerTable *table = answer->tables->pdata[t];
        if (table->audience == FOR_PEOPLE)
            add_chains(&telling, table);
        for (uint32_t i = 0; table->audience != FOR_PEOPLE && i < story->link_count; i++)
            add_link(&telling, table, &story->links[i]);
    }
}
