/* The auxiliaries and the connectives. */
#include "events/ending_rules.h"

/* Two negations cancel. So なければならない needs no rule of its own beyond ならない, and an idiom
 * that is negative only in form (かもしれない) is listed as negating, up to its ない. */
static const AuxiliaryRule AUXILIARIES[] = {
    /* Voice and polarity. */
    {"れる られる", AFTER_STEM, STEP_PASSIVE, .condition = IF_ATTACHED},
    {"せる させる しめる", AFTER_STEM, STEP_CAUSE, .condition = IF_ATTACHED},
    {"す さす", FORM_IRREALIS, STEP_SHORT_CAUSE, .condition = IF_ATTACHED},
    {"(こと|事)(が|は|も|)(できる|出来る)", FORM_PLAIN, STEP_POTENTIAL},
    {"(は|も|)(ない|無い)", FORM_CONTINUATIVE, STEP_NEGATE, .condition = IF_ADJECTIVE},
    {"ない ぬ ん", AFTER_STEM | FORM_TE, STEP_NEGATE, .condition = IF_ATTACHED},
    {"ずに ないで", AFTER_STEM, STEP_NEGATE, .form = FORM_TE},
    {"(は|も)ない", FORM_TE, STEP_NEGATE},
    {"(こと|事)(が|は|も)(ない|無い) (こと|事)なく", AFTER_FINITE, STEP_NEGATE},
    {"(わけ|訳|の|ん|もの|はず)(で|では|でも|じゃ)ない", AFTER_FINITE, STEP_NEGATE,
     .flags = ENDING_DENIAL},
    {"(わけ|訳|の|ん|もの)(では|でも|じゃ)ありません", AFTER_FINITE, STEP_NEGATE,
     .flags = ENDING_DENIAL},
    {"(はず|わけ|訳)(が|は)ない", AFTER_FINITE, STEP_NEGATE},
    {"と(は|も)(言えない|いえない|限らない|かぎらない|言い切れない)", AFTER_FINITE, STEP_NEGATE,
     MODALITY_GUESS, .condition = IF_NEGATED},
    {"まい", AFTER_STEM | FORM_PLAIN, STEP_NEGATE, MODALITY_GUESS},

    /* The copula, and change of state. */
    {"だ で(は|も|)ある", FORM_NOUN},
    {"(で|では|でも|じゃ)(ない|無い)", FORM_NOUN, STEP_NEGATE},
    {"に(は|も|)(なる|成る)", FORM_NOUN, STEP_BECOME},
    {"と(は|も|)(なる|成る)", FORM_NOUN, STEP_TURN},
    {"にする", FORM_NOUN, STEP_MAKE},
    {"(は|も|)(なる|成る)", FORM_CONTINUATIVE, STEP_BECOME, .condition = IF_ADJECTIVE},
    {"する", FORM_CONTINUATIVE, STEP_MAKE, .condition = IF_ADJECTIVE},
    {"(は|も|)ある", FORM_CONTINUATIVE, .condition = IF_ADJECTIVE},
    {"そう(に|と)なる", AFTER_STEM, STEP_NEARLY},
    {"よう(に|には|にも|と)なる (こと|事|形|結果|事態|状態|状況)(に|と)なる に(至る|いたる)",
     AFTER_FINITE},

    /* Politeness, aspect and favours. */
    {"(させて|せて)(いただく|頂く|いただける|もらう)", AFTER_STEM},
    {"(いただけ|頂け|もらえ|くれ)(ない|ません)(か|でしょうか|ですか|だろうか)", FORM_TE,
     .modality = MODALITY_REQUEST, .form = FORM_PLAIN},
    {"ます がちだ (は|も|さえ)する", AFTER_STEM},
    {"する なさる くださる 下さる いただく 頂く いただける 頂ける いたす 致す", AFTER_STEM,
     .condition = IF_ATTACHED},
    {"だ です", AFTER_ANY, .condition = IF_ATTACHED},
    {"(は|も|ばかり|)(いる|居る|おる|おられる|いらっしゃる) る", FORM_TE,
     .flags = ENDING_CONTINUOUS},
    {"つつある", AFTER_STEM, .flags = ENDING_CONTINUOUS},
    {"(中|最中|途中)(だ|である)", FORM_VERBAL_NOUN, .flags = ENDING_CONTINUOUS},
    {"(済み|済)(だ|である|)", FORM_VERBAL_NOUN, .flags = ENDING_PAST, .form = FORM_PAST},
    {"(は|も|)ある", FORM_TE, .flags = ENDING_PREPARED},
    {"(は|も|)(しまう|おく|いく|ゆく|いける|くる|みる|くれる|くださる|下さる|まいる)", FORM_TE},
    {"来る 行く 置く 見る 仕舞う 参る あげる やる みせる く", FORM_TE, .condition = IF_ATTACHED},
    {"(は|も|)(もらう|もらえる|貰う|いただく|いただける|頂く|頂ける)", FORM_TE,
     .flags = ENDING_FAVOUR},
    {"う ちまう じまう とく どく", FORM_CHA | AFTER_STEM, .condition = IF_ATTACHED},
    {"(は|も|)する", FORM_TARI},

    /* Nouns that only round a sentence off. */
    {"(の|ん|もの|もん|わけ|訳|ところ|ばかり|だけ|のみ|まま|ため|から|次第|一方|ほど|くらい|程度)("
     "だ|である)",
     AFTER_FINITE},
    {"(状況|状態|傾向|様子|感じ|最中|途中)(だ|である) (状況|状態|傾向)にある", AFTER_FINITE},
    {"もの こと ため 状況 状態 ところ", AFTER_FINITE, .condition = IF_LAST},
    {"(こと|事)(が|は|も)ある", AFTER_FINITE},
    {"(こと|事)(に|と)する ようにする に(すぎない|過ぎない)", AFTER_FINITE},
    {"(だけ|ばかり|のみ)(で|では)ない", AFTER_FINITE},

    {"そうだ", AFTER_STEM, .modality = MODALITY_GUESS},
    {"そう(に|も|にも)ない", AFTER_STEM, STEP_NEGATE, MODALITY_GUESS},
    {"かねる 兼ねる", AFTER_STEM, STEP_NEGATE, MODALITY_GUESS, .condition = IF_ATTACHED},
    {"だろう でしょう らしい みたいだ かも に(違いない|ちがいない|相違ない)",
     AFTER_FINITE | FORM_NOUN, .modality = MODALITY_GUESS},
    {"かも(しれる|知れる) に(違い|ちがい)ある", AFTER_FINITE | FORM_NOUN, STEP_NEGATE,
     MODALITY_GUESS},
    {"(よう|様|はず|模様|もよう|見込み|見通し)(だ|である) (見込み|見通し)(と|に)なる "
     "(もの|)と(み|見)られる "
     "(可能性|恐れ|おそれ|虞)(が|も|は)ある ような(気|感じ)(が|も)する 気がする",
     AFTER_FINITE, .modality = MODALITY_GUESS},
    {"模様 もよう 見込み 見通し はず", AFTER_FINITE, .modality = MODALITY_GUESS,
     .condition = IF_LAST},
    {"(の|ん)(では|じゃ)(ない|なかろう|ありません)(か|かな|かと|だろうか|でしょうか) のでは",
     AFTER_FINITE, .modality = MODALITY_GUESS, .form = FORM_CONJECTURAL},

    {"そうだ と(の|いう)ことだ とされる", AFTER_FINITE, .modality = MODALITY_HEARSAY},
    {"という といいます とのこと", AFTER_CLAUSE, .modality = MODALITY_HEARSAY,
     .condition = IF_LAST},

    {"とする", FORM_VOLITIONAL, .modality = MODALITY_INTENTION, .flags = ENDING_TRYING},
    {"(つもり|予定|方針|計画|意向|考え)(だ|である) 予定(と|に)なる", FORM_PLAIN,
     .modality = MODALITY_INTENTION},
    {"予定 方針 つもり", FORM_PLAIN, .modality = MODALITY_INTENTION, .condition = IF_LAST},

    {"たい たがる", AFTER_STEM, .modality = MODALITY_WISH},
    {"(は|も|)(ほしい|欲しい)", FORM_TE, .modality = MODALITY_WISH, .flags = ENDING_FAVOUR},
    {"いい よい 良い", FORM_BA | FORM_TARA, .modality = MODALITY_WISH, .form = FORM_PLAIN},
    {"と(いい|よい|良い)", FORM_PLAIN, .modality = MODALITY_WISH, .form = FORM_PLAIN},

    {"なる いける", FORM_BA | FORM_CHA, .modality = MODALITY_OBLIGATION, .condition = IF_NEGATED},
    {"は(なる|いける)", FORM_TE, .modality = MODALITY_OBLIGATION},
    {"といける", FORM_PLAIN, .modality = MODALITY_OBLIGATION, .condition = IF_NEGATED},
    {"(は|)(いけない|だめだ|ダメだ|駄目だ)", FORM_BA | FORM_CHA | FORM_TE, STEP_NEGATE,
     MODALITY_OBLIGATION},
    {"と(いけない|だめだ|ダメだ|駄目だ)", FORM_PLAIN, STEP_NEGATE, MODALITY_OBLIGATION},
    {"を(得る|える) (わけ|訳)に(は|も|)(いく|行く)", FORM_PLAIN, .modality = MODALITY_OBLIGATION},
    {"はいられる", FORM_TE, .condition = IF_NEGATED},
    {"べきだ べし (しか|ほか|ほかは|よりほか)ない 必要(が|も|は)ある (ほう|方)が(いい|よい|良い)",
     AFTER_FINITE, .modality = MODALITY_OBLIGATION},
    {"なきゃ なくちゃ", AFTER_STEM, .modality = MODALITY_OBLIGATION, .condition = IF_LAST,
     .form = FORM_PLAIN},
    {"しかある", FORM_PLAIN, STEP_NEGATE, MODALITY_OBLIGATION},
    {"必要(が|も|は)ない", FORM_PLAIN, STEP_NEGATE, MODALITY_OBLIGATION},
    {"も(いい|よい|良い|構わない|かまわない)", FORM_TE, .modality = MODALITY_REQUEST,
     .form = FORM_PLAIN},
    {"な", FORM_PLAIN, STEP_NEGATE, MODALITY_REQUEST, .condition = IF_LAST_AFTER_VERB},
    {"か かな かしら のか", AFTER_CLAUSE | FORM_VOLITIONAL | FORM_NOUN,
     .modality = MODALITY_QUESTION, .condition = IF_LAST},
};

/* は, も or の may follow any of these. */
static const ConnectiveRule CONNECTIVES[] = {
    {"中(に|で|) (途中|最中)(に|で|) の(途中|最中)(に|で|)", FORM_VERBAL_NOUN, CONNECTIVE_DURING,
     "中", .flags = ENDING_CONTINUOUS},
    {"時(に|において|) の(際|時|とき|折)(に|)", FORM_VERBAL_NOUN, CONNECTIVE_WHEN, "時"},
    {"(後|直後)(に|) 次第 の(後|あと|上|うえ)(に|で|)", FORM_VERBAL_NOUN, CONNECTIVE_AFTER, "後"},
    {"(前|直前)(に|)", FORM_VERBAL_NOUN, CONNECTIVE_BEFORE, "前に"},
    {"の(ため|為)(に|) に", FORM_VERBAL_NOUN, CONNECTIVE_PURPOSE, "ために", MODALITY_INTENTION},

    {"ながら つつ", AFTER_STEM, CONNECTIVE_WHILE, "ながら"},
    {"(まま|状態|姿勢)(で|)", AFTER_FINITE, CONNECTIVE_WHILE, "まま"},
    {"(途中|最中|さなか|間|あいだ|うち)(に|で|) (中|なか)(で|) ところ(を|へ|に)", AFTER_FINITE,
     CONNECTIVE_DURING, "途中"},
    {"(際|さい|時|とき|折|おり|頃|ころ)(に|) 時点で "
     "に(あたり|あたって|当たり|当たって|際し|際して)",
     AFTER_FINITE, CONNECTIVE_WHEN, "際"},
    {"(ところ|所|とこ)(で|)", AFTER_FINITE, CONNECTIVE_THEREUPON, "ところ"},
    {"(瞬間|途端|とたん|矢先)(に|) (や|やいなや|や否や) と同時に", AFTER_FINITE,
     CONNECTIVE_THEREUPON, "瞬間"},
    {"(後|あと|のち|直後)(に|で|) (上|うえ)で (末|あげく|挙句)(に|)", AFTER_FINITE,
     CONNECTIVE_AFTER, "後"},
    {"から 以来 以降", FORM_TE, CONNECTIVE_AFTER, "てから"},
    {"次第", AFTER_STEM, CONNECTIVE_AFTER, "後"},
    {"(前|まえ|直前|寸前)(に|で|) までに に(先立ち|先立って)", FORM_PLAIN, CONNECTIVE_BEFORE,
     "前に"},
    {"まで", FORM_PLAIN, CONNECTIVE_OTHER, "まで"},

    /* Whether ため gives a cause or a purpose is settled once the clause is known. */
    {"(ため|為)(に|か|)", AFTER_FINITE, CONNECTIVE_BECAUSE, "ため", .flags = ENDING_CONTENT},
    {"ので んで もので", AFTER_FINITE, CONNECTIVE_BECAUSE, "ので"},
    {"から(か|こそ|) (ゆえ|故)(に|) だけに 以上", AFTER_CLAUSE, CONNECTIVE_BECAUSE, "から"},
    {"(という|)(こと|事)(で|から|により|によって|による|に伴い|に伴って|もあり|もあって|を受け|"
     "を受けて) "
     "(こと|事|の)が原因で",
     AFTER_FINITE, CONNECTIVE_BECAUSE, "ことで"},
    {"(から|ため|為|せい)(で|では|じゃ)(ない|なく|なくて|なかった|ありません)", AFTER_FINITE,
     CONNECTIVE_OTHER, "ではない"},
    {"(せい|おかげ|お陰|影響|関係)(で|か) 影響(により|から) あまり", AFTER_FINITE,
     CONNECTIVE_BECAUSE, "せいで"},
    {"結果", AFTER_FINITE, CONNECTIVE_BECAUSE, "結果"},
    {"(はずみ|弾み|反動|勢い|衝撃|拍子)(で|に|により)", AFTER_FINITE, CONNECTIVE_BECAUSE, "弾みで"},
    {"として (疑い|容疑|罪|理由)で", FORM_PAST, CONNECTIVE_BECAUSE, "として"},

    {"べく 目的で (の|)には", FORM_PLAIN, CONNECTIVE_PURPOSE, "べく", MODALITY_INTENTION},
    {"(よう|様)(に|)", FORM_PLAIN, CONNECTIVE_PURPOSE, "ように", MODALITY_INTENTION},
    {"に", FORM_CONTINUATIVE, CONNECTIVE_PURPOSE, "に", MODALITY_INTENTION},

    /* Likewise whether と quotes. */
    {"と", FORM_PLAIN, CONNECTIVE_WHENEVER, "と", .particle = "と"},
    {"(たび|度|ごと|都度)(に|)", AFTER_FINITE, CONNECTIVE_WHENEVER, "たびに"},
    {"に(つれ|つれて|従い|従って|したがい|したがって|伴い|伴って)", FORM_PLAIN, CONNECTIVE_WHENEVER,
     "につれて"},
    {"(の|ん|)なら(ば|) と(すれば|したら|すると|なると|なれば) (限り|かぎり)", AFTER_FINITE,
     CONNECTIVE_IF, "なら", MODALITY_CONDITION},
    {"場合(に|)", AFTER_FINITE, CONNECTIVE_IF, "場合", MODALITY_CONDITION},

    {"が けど けれど けども けれども", AFTER_CLAUSE, CONNECTIVE_ALTHOUGH, "が"},
    {"ものの と(は|)(いえ|言え) と(いって|言って)も", AFTER_FINITE, CONNECTIVE_ALTHOUGH, "ものの"},
    {"のに (の|)に(も|)(かかわらず|関わらず|拘らず|拘わらず) (くせ|割|わり)に", AFTER_FINITE,
     CONNECTIVE_ALTHOUGH, "のに"},
    {"も", FORM_TE | AFTER_FINITE, CONNECTIVE_ALTHOUGH, "ても"},
    {"ながらも つつも", AFTER_STEM, CONNECTIVE_ALTHOUGH, "ながらも"},
    {"(と|に)しても", AFTER_FINITE, CONNECTIVE_ALTHOUGH, "ても", MODALITY_CONDITION},

    {"し", AFTER_CLAUSE, CONNECTIVE_LIST, "し"},
    {"と(ともに|共に) (ほか|他)(に|) (上|うえ)(に|) (の|こと)に(加え|加えて)", AFTER_FINITE,
     CONNECTIVE_LIST, "ほか"},
    {"一方(で|) 反面 半面 のに(対し|対して) (代わり|かわり)に", AFTER_FINITE, CONNECTIVE_LIST,
     "一方"},
    {"など(して|し|) 等 とか", AFTER_FINITE, CONNECTIVE_LIST, "など"},

    {"(など|)と って", AFTER_ANY & ~(AFTER_STEM | FORM_TE), CONNECTIVE_QUOTE, "と",
     .particle = "と"},
    {"として (もの|こと)と", AFTER_CLAUSE, CONNECTIVE_QUOTE, "と", .particle = "と"},
    {"(など|)と(いう|言う|いった|の|する)(ような|) っていう", AFTER_ANY & ~AFTER_STEM,
     CONNECTIVE_QUOTE, "という", .flags = ENDING_CONTENT},

    {"のが", AFTER_FINITE, CONNECTIVE_COMPLEMENT, "の", .particle = "が"},
    {"のを", AFTER_FINITE, CONNECTIVE_COMPLEMENT, "の", .particle = "を"},
    {"の(は|も)", AFTER_FINITE, CONNECTIVE_COMPLEMENT, "の", .particle = "は"},
    {"の(と|より)", AFTER_FINITE, CONNECTIVE_COMPLEMENT, "の", .particle = "と"},
    {"(こと|事)(が|を|に|と|など|)", AFTER_FINITE, CONNECTIVE_COMPLEMENT, "こと"},
    {"(の|)か(どうか|否か|)(が|を|)", AFTER_CLAUSE | FORM_VOLITIONAL, CONNECTIVE_COMPLEMENT, "か",
     MODALITY_QUESTION, .particle = ""},

    {"(か|かの|)(よう|様)に (ほど|程|くらい|ぐらい|通り|とおり)(に|) (形|かたち)で より",
     AFTER_FINITE, CONNECTIVE_MANNER, "ように"},
};

void ending_tables_init(EndingTables *tables)
{
    IDIOM_TABLE_INIT(&tables->auxiliaries, AUXILIARIES, IDIOMS_AUXILIARY);
    IDIOM_TABLE_INIT(&tables->connectives, CONNECTIVES, IDIOMS_CONNECTIVE);
}

void ending_tables_free(EndingTables *tables)
{
    idiom_table_free(&tables->auxiliaries);
    idiom_table_free(&tables->connectives);
}
