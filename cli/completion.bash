# Bash completion for jitai. It takes commands and options from the program's own --help.

_jitai() {
    local program=$1 word=$2 previous=$3 commands choices=
    commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\( [a-z]\+\)\?\).*/\1/p')
    local -a command=("${COMP_WORDS[1]}")
    grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" || command+=("${COMP_WORDS[2]-}")

    if ((COMP_CWORD == 1)); then
        choices="$(cut -d' ' -f1 <<<"$commands" | uniq) --help --version"
    elif ((COMP_CWORD == ${#command[@]})); then
        choices=$(awk -v first="${command[0]}" '$1 == first { print $2 }' <<<"$commands")
    elif [[ $word == -* ]]; then
        choices=$("$program" "${command[@]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    else
        case "${command[0]} $previous" in
        "analyze --format" | "analyze -f") choices="tree jsonl cabocha conllu" ;;
        pairs\ --format | query\ --format) choices="table tsv csv jsonl dot graphml" ;;
        *\ --format) choices="table tsv csv jsonl" ;;
        "train --method") choices="two-fork" ;;
        *\ --method) choices="evidence direct pmi weighted-pmi" ;;
        *\ --unit) choices="line paragraph file" ;;
        *\ --split) choices="auto lines" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _jitai jitai
