# shellcheck shell=bash
# Bash completion for yoke. Commands, options and their choices come from `yoke --help`.

_yoke_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2"); }

# The values that the help lists for an option, as "a|b" or as "a (the default), b or c".
_yoke_choices() {
  sed -n -e "s/^  $2 \([a-z|]*|[a-z]*\) .*/\1/p" \
    -e "s/^  $2 [A-Z]* *\([a-z]*\) (the default)\(.*\) or /\1\2 /p" <<<"$1" | tr '|,' '  '
}

# Where it offers nothing, bash falls back on file names.
_yoke() {
  local program=${1/#\~\//$HOME/} word=$2 before=$3 help commands command='' earlier
  COMPREPLY=()
  help=$("$program" --help 2>/dev/null) || return 0
  # Bash cuts --name=value into three words.
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=''

  if [[ $before =~ ^-[a-z-]+$ ]] && grep -q "^  $before [^ ]" <<<"$help"; then
    _yoke_offer "$(_yoke_choices "$help" "$before")" "$word"
    return 0
  fi
  if [[ $word == -* ]]; then
    _yoke_offer "-o $(grep -o -e '--[a-z][a-z-]*' <<<"$help" | sort -u)" "$word"
    return 0
  fi

  commands=$(sed -n '/^Options:/q; s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help" | sort -u)
  for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $'\n'$commands$'\n' == *$'\n'"$earlier"$'\n'* ]] && command=${command:-$earlier}
  done
  if [[ -z $command ]]; then
    _yoke_offer "$commands" "$word"
  elif [[ $before == plugins ]]; then
    _yoke_offer "$("$program" plugins 2>/dev/null | cut -d ' ' -f 1 | grep -x '[[:alnum:]_-]*')" "$word"
  fi
}

complete -o default -F _yoke yoke
