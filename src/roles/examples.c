/* Reads labelled sentences, and finds their labels' arguments in an analysis. */
#include "roles/examples.h"

#include <yajl/yajl_tree.h>

#include "base/characters.h"
#include "base/hash.h"
#include "roles/clues.h"

typedef struct yajl_val_s Json;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, yajl_tree_free)

#define REFUSE(...) FAIL(error, JITAI_ERROR_INPUT, __VA_ARGS__)

static Json *json_field(Json *object, const char *key, yajl_type type)
{
    return yajl_tree_get(object, (const char *[]){key, NULL}, type);
}

/* Empty if the field is absent, or escapes half of a surrogate pair. */
static Text json_text(Json *object, const char *key, Arena *arena)
{
    const Json *value = json_field(object, key, yajl_t_string);
    bool valid = value && g_utf8_validate(value->u.string, -1, NULL);
    return arena_copy(arena, text_of(valid ? value->u.string : ""));
}

/* The offset in bytes that a field gives in code points; -1 if it is absent or out of range. */
static ptrdiff_t json_offset(Json *object, const char *key, Text text)
{
    const Json *value = json_field(object, key, yajl_t_number);
    long long offset = YAJL_IS_INTEGER(value) ? YAJL_GET_INTEGER(value) : -1;
    if (offset < 0 || offset > g_utf8_strlen(text.data, (gssize)text.size))
        return -1;
    return g_utf8_offset_to_pointer(text.data, (glong)offset) - text.data;
}

static bool read_json(Text line, Arena *arena, Example *example, GArray *labels, JitaiError **error)
{
    char cause[128] = "";
    g_autoptr(Json) root = yajl_tree_parse(arena_copy(arena, line).data, cause, sizeof cause);
    if (!root)
        return REFUSE("the JSON is malformed (%.*s).", (int)strcspn(cause, "\n"), cause);
    Text text = json_text(root, "text", arena);
    const Json *arguments = json_field(root, "args", yajl_t_array);
    if (!text.size || !arguments || !arguments->u.array.len)
        return REFUSE("the object needs a \"text\" and a list of \"args\", neither empty.");
    example->text = text;
    for (size_t i = 0; i < arguments->u.array.len; i++) {
        Json *argument = arguments->u.array.values[i];
        ptrdiff_t begin = json_offset(argument, "begin", text);
        ptrdiff_t end = json_offset(argument, "end", text);
        if (begin < 0 || end <= begin)
            return REFUSE("argument %zu needs a \"begin\" and a later \"end\" that count "
                          "characters of the text.",
                          i + 1);
        Label label = {json_text(argument, "role", arena), json_text(argument, "also_right", arena),
                       (size_t)begin, (size_t)end, json_offset(argument, "predicate_at", text)};
        if (!label.role.size)
            return REFUSE("argument %zu has no \"role\".", i + 1);
        g_array_append_val(labels, label);
    }
    return true;
}

/* Takes off `rest` what stands before the first of the characters `stops`, and that character,
 * which it returns in `*stop`; 0 if there is none. */
static Text cut_at_any(Text *rest, const char *stops, gunichar *stop)
{
    Text whole = *rest;
    for (const char *at = whole.data; at < whole.data + whole.size; at = g_utf8_next_char(at)) {
        *stop = g_utf8_get_char(at);
        if (*stop && g_utf8_strchr(stops, -1, *stop)) {
            *rest = text_slice(whole, (size_t)(g_utf8_next_char(at) - whole.data), whole.size);
            return text_slice(whole, 0, (size_t)(at - whole.data));
        }
    }
    *stop = 0;
    *rest = TEXT("");
    return whole;
}

static bool opens(gunichar character)
{
    return character == '[' || character == 0xff3b;
}

/* Reads "agent 両親が". Until the whole text is known, a label's role keeps its "@predicate". */
static bool read_bracket(Text inside, GString *text, GArray *labels, JitaiError **error)
{
    gunichar stop;
    Text phrase = trim_blanks(inside);
    Text roles = cut_at_any(&phrase, " \t　:：", &stop);
    phrase = trim_blanks(phrase);
    if (!roles.size || !phrase.size)
        return REFUSE("[%.*s] needs a role, a space and a phrase, as in [agent 両親が].",
                      TEXT_ARGS(inside));
    Label label = {.begin = text->len, .end = text->len + phrase.size, .predicate = -1};
    text_append(text, phrase);
    while (roles.size) {
        label.role = cut_at_any(&roles, ",，、", &stop);
        g_array_append_val(labels, label);
    }
    return true;
}

static ptrdiff_t nearest_occurrence(const char *text, const char *word, const Label *label)
{
    ptrdiff_t nearest = -1;
    ptrdiff_t begin = (ptrdiff_t)label->begin;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        bool outside = at < text + label->begin || at >= text + label->end;
        if (outside && (nearest < 0 || ABS(at - text - begin) < ABS(nearest - begin)))
            nearest = at - text;
    }
    return nearest;
}

/* Splits "object@逮捕" into the role and the place of its predicate. */
static bool resolve_predicate(Label *label, Text text, Arena *arena, JitaiError **error)
{
    gunichar stop;
    Text word = label->role;
    label->role = arena_copy(arena, cut_at_any(&word, "@＠", &stop));
    if (!label->role.size)
        return REFUSE("a role's name is missing. Write it as in %s.", EXAMPLE_LINE);
    if (word.size)
        label->predicate = nearest_occurrence(text.data, arena_copy(arena, word).data, label);
    if (stop && label->predicate < 0)
        return REFUSE("\"%.*s\" is not in the sentence. After @, copy the start of a predicate.",
                      TEXT_ARGS(word));
    return true;
}

static bool read_typed(Text line, Arena *arena, Example *example, GArray *labels,
                       JitaiError **error)
{
    static const char brackets[] = "[]［］";
    g_autoptr(GString) text = g_string_new(NULL);
    while (line.size) {
        gunichar stop;
        text_append(text, trim_blanks(cut_at_any(&line, brackets, &stop)));
        if (!stop)
            break;
        if (!opens(stop))
            return REFUSE("a ] has no [ before it.");
        Text inside = cut_at_any(&line, brackets, &stop);
        if (!stop || opens(stop))
            return REFUSE("[%.*s is not closed. Brackets do not nest.", TEXT_ARGS(inside));
        if (!read_bracket(inside, text, labels, error))
            return false;
    }
    if (!labels->len)
        return REFUSE("no argument is marked. Write it as in %s.", EXAMPLE_LINE);
    example->text = arena_copy(arena, text_of_buffer(text));
    for (uint32_t i = 0; i < labels->len; i++)
        if (!resolve_predicate(&g_array_index(labels, Label, i), example->text, arena, error))
            return false;
    return true;
}

bool example_read(Text line, Arena *arena, Example *example, JitaiError **error)
{
    *example = (Example){0};
    line = trim_blanks(line);
    if (!line.size || line.data[0] == '#')
        return true;
    if (!g_utf8_validate_len(line.data, line.size, NULL))
        return REFUSE("the line holds bytes that are no text.");
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Label));
    if (!(line.data[0] == '{' ? read_json : read_typed)(line, arena, example, labels, error))
        return false;
    example->labels =
        memcpy(ARENA_NEW(arena, Label, labels->len), labels->data, labels->len * sizeof(Label));
    example->label_count = labels->len;
    return true;
}

uint64_t role_key(Text name)
{
    uint64_t key = 1;
    for (size_t at = 0; at < name.size;)
        key = hash_join(key, g_unichar_tolower(char_narrow(char_take(name, &at))));
    return key;
}

static bool covers(const Bunsetsu *bunsetsu, ptrdiff_t offset)
{
    return bunsetsu->begin <= offset && offset < bunsetsu->end;
}

static LabelPlace locate_at(uint32_t bunsetsu, const Label *label, const Sentence *sentence,
                            const EventList *events)
{
    LabelPlace place = {0};
    int best_fit = 0;
    for (uint32_t e = 0; e < events->count; e++) {
        const Event *event = &events->events[e];
        bool stated = covers(&sentence->bunsetsu[event->bunsetsu], label->predicate);
        for (uint32_t a = 0; a < event->argument_count; a++) {
            const Argument *argument = &event->arguments[a];
            bool depends = argument->attachment != ATTACHMENT_RELATIVE &&
                           argument->attachment != ATTACHMENT_SHARED;
            int fit = 2 * stated + depends;
            if (argument->bunsetsu != bunsetsu || fit < best_fit ||
                argument->attachment == ATTACHMENT_LISTED)
                continue;
            best_fit = fit;
            place = (LabelPlace){true, label->predicate >= 0 && !stated, e, a};
        }
    }
    return place;
}

LabelPlace label_locate(const Label *label, const Sentence *sentence, const EventList *events)
{
    for (uint32_t i = sentence->bunsetsu_count; i-- && sentence->bunsetsu[i].end > label->begin;) {
        if (sentence->bunsetsu[i].begin >= label->end)
            continue;
        LabelPlace place = locate_at(i, label, sentence, events);
        /* A compound particle is a bunsetsu of its own: 予算に｜ついて. */
        if (place.found || events->nouns[i].word.text.size || event_at(events, i))
            return place;
    }
    return (LabelPlace){0};
}
