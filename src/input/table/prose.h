/* Tells a cell of Japanese prose from a label, a number or a placeholder. */
#pragma once

#include "base/text.h"

bool has_japanese(Text text);

/* A sentence, or a note such as クマ1頭を目撃; not a category such as 販売量の動き. */
bool is_prose(Text cell);

/* What stands for no answer: －, ＊, N/A. */
bool is_placeholder(Text cell);

/* 12, 2025.1.9, 10時30分, R-001; not Q1 or 1.年齢. */
bool is_number_like(Text cell);
