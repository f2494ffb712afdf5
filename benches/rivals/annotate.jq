# The flowers as ones, with a border of nulls, which add nothing.
([[]] + (.garden | map([null] + (explode | map(if . == 42 then 1 else 0 end))))) as $f
| {line: input_line_number, id, annotated: [
    range(1; $f | length) as $r
    | [range(1; $f[$r] | length) as $c | $f[$r - 1][$c] + $f[$r][$c] + $f[$r + 1][$c]] as $down
    | [range($down | length) as $c
       | if $f[$r][$c + 1] == 1 then 42
         else (if $c > 0 then $down[$c - 1] else 0 end) + $down[$c] + $down[$c + 1] | if . == 0 then 32 else 48 + . end
         end]
    | implode]}
