/* What a request asks for, and how to word it so that it does not read as a fact. */
#pragma once

#include "base/arena.h"
#include "concepts/gist.h"

/* カフェがある, カフェを増やす and カフェを充実させる all ask for what カフェがほしい does. */
Gist wish_gist(Gist gist);

/* Takes a wording in its plain form, and gives カフェがほしい, バスを増やしてほしい or
 * 部屋が広いとよい. The result may borrow from `wording`. */
Text wish_name(Text wording, Arena *arena);
