/* The recipes of each feature set. A change to them needs a new format version. */
#include "roles/features.h"

#include "base/cut.h"

static const Recipe PARTICLE[] = {
    {{CLUE_ANY}},
    {{CLUE_PARTICLE}},
};

static const Recipe GENERAL[] = {
    {{CLUE_CASE, CLUE_CLASS}, 0.5F},
    {{CLUE_CASE, CLUE_MARKER, CLUE_ATTACHMENT}, 0.5F},
    {{CLUE_CASE, CLUE_FRAME, CLUE_POSITION}, 0.5F},

    {{CLUE_HEAD}, 1},
    {{CLUE_CASE, CLUE_HEAD}, 1},
    {{CLUE_CASE, CLUE_NOUN_END}, 1},
    {{CLUE_CASE, CLUE_CATEGORIES}, 0.5F},
    {{CLUE_CASE, CLUE_TAG}, 0.5F},
    {{CLUE_CASE, CLUE_HYPERNYM}, 0.5F},
    {{CLUE_CASE, CLUE_CLASS, CLUE_ATTACHMENT}, 0.5F},
    {{CLUE_HEAD, CLUE_MODIFIER}, 1},

    {{CLUE_CASE, CLUE_PREDICATE}, 1},
    {{CLUE_CASE, CLUE_KANJI}, 1},
    {{CLUE_CASE, CLUE_LAST_KANJI}, 1},
    {{CLUE_CASE, CLUE_ENDING}, 0.5F},
    {{CLUE_CASE, CLUE_PREDICATE, CLUE_CLASS}, 1},
    {{CLUE_CASE, CLUE_KANJI, CLUE_FRAME}, 0.5F},
    {{CLUE_CASE, CLUE_LAST_KANJI, CLUE_FRAME}, 0.5F},
    {{CLUE_CASE, CLUE_VALENCY, CLUE_CLASS}, 0.5F},
    {{CLUE_CASE, CLUE_VALENCY, CLUE_FRAME}, 0.5F},

    {{CLUE_PARTICLE, CLUE_VOICE}, 1},
    {{CLUE_PARTICLE, CLUE_VOICE, CLUE_CLASS}, 1},
    {{CLUE_PARTICLE, CLUE_VOICE, CLUE_PREDICATE}, 2},
    {{CLUE_PARTICLE, CLUE_VOICE, CLUE_OBJECT_CLASS}, 1},
    {{CLUE_PARTICLE, CLUE_VOICE, CLUE_FRAME}, 3},

    {{CLUE_CASE, CLUE_CLASS, CLUE_SUBJECT_CLASS}, 0.5F},
    {{CLUE_CASE, CLUE_CLASS, CLUE_OBJECT_CLASS}, 0.5F},
    {{CLUE_CASE, CLUE_INNER_HEAD}, 1},
    {{CLUE_CASE, CLUE_INNER_CASE, CLUE_INNER_CLASS}, 0.5F},
};

/* One example moves the same slot of the same predicate. A noun takes a few, an oblique case about
 * ten, and が, を or に, which serve most of any text, about a hundred. Features that name the
 * earlier choice leave alone what the earlier model reads differently. */
static const Recipe CORRECTION[] = {
    {{CLUE_CASE, CLUE_PREDICATE, CLUE_EARLIER_ROLE}, 3},
    {{CLUE_CASE, CLUE_PREDICATE, CLUE_CLASS}, 2},
    {{CLUE_CASE, CLUE_VERB, CLUE_EARLIER_ROLE}, 2},
    {{CLUE_CASE, CLUE_PREDICATE}, 1},
    {{CLUE_CASE, CLUE_KANJI, CLUE_EARLIER_ROLE}, 0.4F},
    {{CLUE_CASE, CLUE_LAST_KANJI, CLUE_EARLIER_ROLE}, 0.4F},
    {{CLUE_CASE, CLUE_HEAD, CLUE_EARLIER_ROLE}, 1.5F},
    {{CLUE_CASE, CLUE_NOUN}, 1},
    {{CLUE_OBLIQUE, CLUE_CLASS, CLUE_EARLIER_ROLE}, 2},
    {{CLUE_OBLIQUE, CLUE_EARLIER_ROLE}, 1.5F},
    {{CLUE_CASE, CLUE_CLASS, CLUE_EARLIER_ROLE}, 0.15F},
    {{CLUE_CASE, CLUE_EARLIER_ROLE}, 0.05F},
    {{CLUE_EARLIER_ROLE}, 0.02F},
};

G_STATIC_ASSERT(G_N_ELEMENTS(GENERAL) <= MAX_FEATURES);

/* Inlined with a constant table, the loops unroll into a few multiplications for each recipe. */
__attribute__((always_inline)) static inline void follow_recipes(const Recipe *recipes,
                                                                 size_t recipe_count,
                                                                 const Clues *clues,
                                                                 RoleFeatures *features)
{
    uint32_t count = 0;
#pragma GCC unroll 64
    for (size_t r = 0; r < recipe_count; r++) {
        /* Hashes are odd, so the product is 0 just when a clue is missing. */
        uint64_t product = 1;
        for (size_t i = 0; i < RECIPE_CLUES; i++)
            product *= recipes[r].clues[i] ? clues->of[recipes[r].clues[i]].hash : 1;
        features->keys[count] = (uint32_t)(product >> 32) | 1;
        features->recipes[count] = &recipes[r];
        count += product != 0;
    }
    features->count = count;
}

void make_features(FeatureSet set, const Clues *clues, RoleFeatures *features)
{
    if (set == FEATURES_GENERAL)
        follow_recipes(GENERAL, G_N_ELEMENTS(GENERAL), clues, features);
    else if (set == FEATURES_CORRECTION)
        follow_recipes(CORRECTION, G_N_ELEMENTS(CORRECTION), clues, features);
    else
        follow_recipes(PARTICLE, G_N_ELEMENTS(PARTICLE), clues, features);
}

void begin_correction(Scores *scores, const Text *roles, uint32_t known_count, Clues *clues)
{
    /* However sure the earlier model is, a correction has no further than this to go. */
    enum {
        LONGEST_LEAD = 6 * SCORE_UNIT
    };
    uint32_t best = best_role(scores, known_count);
    int top = scores->of[best];
    for (uint32_t role = 0; role < MAX_ROLES; role++)
        scores->of[role] = (int16_t)(role < known_count ? MAX(scores->of[role] - top, -LONGEST_LEAD)
                                                        : -LONGEST_LEAD);
    clues->of[CLUE_EARLIER_ROLE] = clue_of(CLUE_EARLIER_ROLE, roles[best]);
}

/* 名詞,普通名詞,*,… gives 普通名詞, and 動詞,*,… gives 動詞. */
static Text part_of_speech(Text fields)
{
    Text broad = text_cut(&fields, ',');
    Text fine = text_cut(&fields, ',');
    return fine.size > 1 ? fine : broad;
}

void describe_feature(GString *out, const Recipe *recipe, const Clues *clues)
{
    for (size_t i = 0; i < RECIPE_CLUES && recipe->clues[i]; i++) {
        ClueKind kind = recipe->clues[i];
        Text text = kind == CLUE_TAG ? part_of_speech(clues->of[kind].text) : clues->of[kind].text;
        bool is_particle = kind == CLUE_PARTICLE || kind == CLUE_CASE || kind == CLUE_OBLIQUE ||
                           kind == CLUE_MARKER;
        g_string_append(out, i ? " & " : "");
        g_string_append(out, is_particle && !text.size ? "no particle" : clue_name(kind));
        g_string_append(out, text.size ? " " : "");
        text_append(out, text);
    }
}
