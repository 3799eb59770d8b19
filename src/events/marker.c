/* The particles, and the fixed phrases that only look like predicates. */
#include "events/marker.h"

typedef struct {
    const char *words;
    MarkerKind kind;
    const char *particle;
    unsigned unless; /* with such a dependent, its last word is a real verb: 塩を鍋に加えて */
    bool aside;
} ParticleRule;

static const ParticleRule PARTICLES[] = {
    {"が", MARKER_CASE, "が"},
    {"を", MARKER_CASE, "を"},
    {"に", MARKER_CASE, "に"},
    {"で にて", MARKER_CASE, "で"},
    {"と", MARKER_CASE, "と"},
    {"へ へと", MARKER_CASE, "へ"},
    {"から", MARKER_CASE, "から"},
    {"より", MARKER_CASE, "より"},
    {"まで にまで", MARKER_CASE, "まで"},
    {"までに", MARKER_CASE, "までに", .aside = true},
    {"は も こそ さえ すら しか だけ のみ ばかり って なら だって なんて とも(に|) 共に といえば "
     "と言えば",
     MARKER_TOPIC},
    {"など なんか くらい ぐらい ほど", MARKER_BARE},
    {"や とか か やら および 及び または 又は ならびに 並びに もしくは あるいは", MARKER_AND},
    {"の", MARKER_ADNOMINAL, "の"},
    {"という と言う といった っていう における に於ける "
     "に(関する|対する|よる|伴う|基づく|係る|かかる|わたる|際する) "
     "に(向けた|応じた|沿った) を(めぐる|巡る|通じた|はじめとする|中心とする|中心とした) "
     "と(する|した)",
     MARKER_ADNOMINAL, "", MARK_WO | MARK_GA},

    {"に(おいて|於いて|於て|おきまして)", MARKER_CASE, "で", MARK_WO},
    {"に(より|よって|よりまして|因り|依り)", MARKER_CASE, "によって"},
    {"に(ついて|つき|つきまして)", MARKER_CASE, "について", MARK_WO | MARK_GA},
    {"に(関して|関し|関しまして)", MARKER_CASE, "に関して"},
    {"に(対して|対し|対しまして|たいして)", MARKER_CASE, "に対して"},
    {"として", MARKER_CASE, "として", MARK_WO},
    {"と(ともに|共に|一緒に|いっしょに)", MARKER_CASE, "とともに"},
    {"に(向けて|向け|むけて)", MARKER_CASE, "に向けて", MARK_WO},
    {"に(沿って|沿い|そって)", MARKER_CASE, "に沿って"},
    {"を(通じて|通じ|介して|介し)", MARKER_CASE, "を通じて"},
    {"を(通して|とおして)", MARKER_CASE, "を通じて", MARK_NI},
    {"を(めぐって|めぐり|巡って|巡り)", MARKER_CASE, "をめぐって"},

    {"に(よると|よれば|よりますと)", MARKER_CASE, "によると", .aside = true},
    {"(に|と)(比べ|くらべ|比べて|くらべて|比べると|比べれば|比べたら|比べまして|比較して|比較し|"
     "比較すると|比較すれば|比し|比して)",
     MARKER_CASE, "に比べて", MARK_WO, true},
    {"に(加え|加えて|くわえて)", MARKER_CASE, "に加えて", MARK_WO, true},
    {"(に|にも|を)(かかわらず|関わらず|拘らず|拘わらず|関らず|問わず)", MARKER_CASE,
     "にもかかわらず", .aside = true},
    {"に(とって|とり|とりまして|してみれば) にしては", MARKER_CASE, "にとって", MARK_WO, true},
    {"に(伴い|伴って|ともない|ともなって|つれ|つれて)", MARKER_CASE, "に伴って", MARK_WO, true},
    {"に(従い|従って|したがい|したがって|応じ|応じて|基づき|基づいて|もとづき|もとづいて)",
     MARKER_CASE, "に応じて", MARK_GA, true},
    {"に(あわせ|あわせて|合わせ|合わせて)", MARKER_CASE, "に合わせて", MARK_WO, true},
    {"に(わたり|わたって|亘り|亘って) にかけて", MARKER_CASE, "にわたって", MARK_WO, true},
    {"に(当たっては|あたっては|当たっての|あたっての|際し|際して|先立ち|先立って|先だって)",
     MARKER_CASE, "に際して", .aside = true},
    {"に(続き|続いて|引き続き|引き続いて|次いで|つづいて)", MARKER_CASE, "に続いて", MARK_GA, true},
    {"に(限らず|限り|限って|限れば|とどまらず) のみならず (だけ|ばかり|のみ)(で|では)なく",
     MARKER_CASE, "に限らず", MARK_WO, true},
    {"に(反して|反し|代わり|代わって|かわって) と(違い|違って|異なり)", MARKER_CASE, "に反して",
     MARK_GA, true},
    {"を(はじめ|始め|初め)(として|とし) をはじめ "
     "を(中心|対象|皮切り|もと|基|機|契機|きっかけ|理由|背景|前提|目的|境)(に|として)",
     MARKER_CASE, "をはじめ", .aside = true},
    {"を(除き|除いて|除けば|除くと|含め|含めて|含めると|もって|以て)", MARKER_CASE, "を除いて",
     MARK_NI, true},
    {"から(みると|見ると|みて|見て|みれば|見れば|すると|すれば|いうと|言うと|いえば) "
     "で(みると|見ると|みれば|みても|見ても|いうと|いえば) と(いっても|はいえ)",
     MARKER_CASE, "からみて", MARK_WO, true},
};

typedef struct {
    const char *words;
    Cause cause;
} CauseRule;

static const CauseRule CAUSES[] = {
    {"で から を(受け|受けて) も(あり|あって)", CAUSE_IF_PHENOMENON},
    {"に(より|よって|よる|伴い|伴って|伴う|ともない) を(きっかけに|契機に|機に|背景に|理由に)",
     CAUSE_IF_EVENT},
    {"の(ため|為)(に|か|)", CAUSE_OR_PURPOSE},
    {"の(せい|おかげ|お陰|影響|あおり)(で|か|により|から|もあり|もあって|を受け|を受けて) "
     "が(原因|もと|元)で ということ(で|もあり|もあって) に起因(し|して|する)",
     CAUSE_ALWAYS},
};

typedef struct {
    const char *words;
    unsigned unless;
} AdverbialRule;

static const AdverbialRule ADVERBIALS[] = {
    {"引き続き 引き続いて 同じく これから これまで 相変わらず 思わず 絶えず 取り急ぎ とりあえず "
     "残念ながら "
     "依然として 主として 一貫して "
     "どちらかと(いえば|言えば|いうと|言うと) (言う|いう)までもなく 間違いなく まもなく 間もなく "
     "やむを(得ず|えず) やむなく "
     "にもかかわらず (そう|と)は(いえ|言え|いっても) (月|日|年)を(追って|追うごとに|追う毎に) "
     "ここ(に|へ)(きて|来て) これと(いった|いって) しばらくして 思ったより 思い切り 思いきり "
     "思い切って "
     "もしかしたら もしかすると (できる|出来る)だけ"},
    {"相次いで", MARK_WO},
    {"誤って あやまって 誤まって 続いて 続けて 加えて 合わせて あわせて 併せて 改めて 初めて "
     "極めて 従って したがって "
     "よって 対して 比べて 比べ 繰り返し 重ねて 追って 総じて 概して 決して 果たして かえって "
     "至って つまり あまり 余り 例えば",
     MARK_WO | MARK_GA},
};

typedef struct {
    const char *words;
    Connective connective;
} OpenerRule;

static const OpenerRule OPENERS[] = {
    {"(その|この)(ため|為|結果|せいで|おかげで|影響で|はずみで|弾みで|反動で|衝撃で) "
     "(それ|これ)(により|によって|で|に伴い|を受け|を受けて) "
     "したがって 従って よって だから ですから なので ゆえに 結果",
     CONNECTIVE_BECAUSE},
    {"その(後|あと|のち|直後) この(後|あと) 直後 それから そして 次に 続いて 次いで やがて 翌日 "
     "まもなく そこで",
     CONNECTIVE_AFTER},
    {"すると そうしたら そしたら その(瞬間|途端)", CONNECTIVE_THEREUPON},
    {"(その|この)(際|時|とき)", CONNECTIVE_WHEN},
    {"その(間|途中|最中)", CONNECTIVE_DURING},
    {"その前 (それ|これ)に先立ち", CONNECTIVE_BEFORE},
    {"しかし しかしながら だが でも ところが けれども ただ ただし それでも にもかかわらず とはいえ",
     CONNECTIVE_ALTHOUGH},
    {"また さらに 更に なお 一方 他方 加えて しかも (その|この)(ほか|他)", CONNECTIVE_LIST},
};

void marker_tables_init(MarkerTables *tables)
{
    IDIOM_TABLE_INIT(&tables->particles, PARTICLES, IDIOMS_PARTICLE);
    IDIOM_TABLE_INIT(&tables->causes, CAUSES, IDIOMS_CAUSE);
    IDIOM_TABLE_INIT(&tables->adverbials, ADVERBIALS, IDIOMS_ADVERBIAL);
    IDIOM_TABLE_INIT(&tables->openers, OPENERS, IDIOMS_OPENER);
}

void marker_tables_free(MarkerTables *tables)
{
    idiom_table_free(&tables->particles);
    idiom_table_free(&tables->causes);
    idiom_table_free(&tables->adverbials);
    idiom_table_free(&tables->openers);
}

/* Nothing but particles may follow: に対して is one, and に比べてみた is not. */
static bool ends_phrase(IdiomMatch match, const void *context G_GNUC_UNUSED)
{
    const Token *end = match.end;
    return token_starts_bunsetsu(end) || token_kind(end) == TOKEN_PARTICLE ||
           end->lexeme->mark & ~MARK_CLAUSE || token_kind(end) == TOKEN_SYMBOL;
}

typedef struct {
    const Token *start;
    const unsigned *marks;
} ParticleContext;

static bool particle_fits(IdiomMatch match, const void *data)
{
    const ParticleRule *rule = match.row;
    const ParticleContext *context = data;
    if (match.end == context->start + 1)
        return true;
    /* The particle's own mark is among those of the verb after it. */
    unsigned marks =
        context->marks[match.end[-1].bunsetsu] & ~(unsigned)context->start->lexeme->mark;
    if (rule->kind == MARKER_CASE && match.end->lexeme->mark & (MARK_TOPIC | MARK_NO))
        return true;
    return !(marks & rule->unless) && match.end->surface.size && ends_phrase(match, NULL);
}

static void add_particle(Marker *marker, const ParticleRule *rule)
{
    if (rule->kind == MARKER_BARE || (rule->kind == MARKER_TOPIC && marker->kind == MARKER_CASE))
        return;
    /* への and での are not the の that names an owner. */
    bool second = rule->kind == MARKER_ADNOMINAL && marker->kind == MARKER_CASE;
    marker->kind = rule->kind;
    marker->particle = second ? TEXT("") : text_of(rule->particle);
    marker->aside = rule->aside;
}

/* What follows the で of ではない. */
static bool is_denial(const Token *token)
{
    return token[-1].lexeme->mark == MARK_OBLIQUE && token_is(token - 1, TEXT("で")) &&
           token->lexeme->mark == MARK_TOPIC &&
           (text_equal(token[1].lexeme->lemma.key, TEXT("ない")) ||
            token_is(token + 1, TEXT("あり")));
}

Marker marker_read(const MarkerTables *tables, const Token *token, const unsigned *marks,
                   Arena *arena)
{
    Marker marker = {MARKER_BARE};
    while (!token[-1].pause && !token_starts_bunsetsu(token)) {
        ParticleContext context = {token, marks};
        IdiomMatch match = idiom_match(&tables->particles, token, particle_fits, &context);
        if (!match.row && token_kind(token) != TOKEN_PARTICLE)
            break;
        if (marker.kind == MARKER_BARE || marker.kind == MARKER_TOPIC) {
            IdiomMatch cause = idiom_match(&tables->causes, token, ends_phrase, NULL);
            marker.cause = cause.row ? ((const CauseRule *)cause.row)->cause : CAUSE_NEVER;
            marker.cause_end = cause.end;
            marker.denied = cause.row && is_denial(cause.end);
        }
        if (match.row)
            add_particle(&marker, match.row);
        if (marker.cause && marker.cause_end > token && marker.cause_end < match.end)
            marker.cause = CAUSE_NEVER; /* によると is not による */
        for (const Token *end = match.row ? match.end : token + 1; token < end; token++)
            marker.written =
                word_join(word_of(marker.written), word_of(token->surface), arena).text;
    }
    /* 部品については、 sets the scene; 事故について話す has an argument. */
    if (marker.kind == MARKER_CASE && marker.particle.size > sizeof "から" - 1 && !marker.cause &&
        (token[-1].pause || token[-1].lexeme->mark == MARK_TOPIC))
        marker.aside = true;
    marker.end = token;
    return marker;
}

static bool adverbial_fits(IdiomMatch match, const void *marks)
{
    const AdverbialRule *rule = match.row;
    return token_starts_bunsetsu(match.end) && match.end->surface.size &&
           !(((const unsigned *)marks)[match.end[-1].bunsetsu] & rule->unless);
}

const Token *marker_find_adverbial(const MarkerTables *tables, const Token *token,
                                   const unsigned *marks)
{
    IdiomMatch match = idiom_match(&tables->adverbials, token, adverbial_fits, marks);
    return match.row ? match.end : NULL;
}

Connective marker_find_opener(const MarkerTables *tables, const Token *token)
{
    const OpenerRule *rule = idiom_match(&tables->openers, token, ends_phrase, NULL).row;
    return rule ? rule->connective : CONNECTIVE_END;
}
