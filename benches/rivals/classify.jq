def refuse($code; $message): {error: {code: $code, message: $message}};

(.board | add | explode) as $cells
| def count($mark): [$cells[] | select(. == $mark)] | length;
  def has_line($mark):
    any([0,1,2], [3,4,5], [6,7,8], [0,3,6], [1,4,7], [2,5,8], [0,4,8], [2,4,6];
        $cells[.[0]] == $mark and $cells[.[1]] == $mark and $cells[.[2]] == $mark);
  (count(88) - count(79)) as $lead
| (if $lead == 0 then [88, 79] else [79, 88] end) as [$turn, $last]
| {line: input_line_number, id}
  + if $lead < 0 then refuse("o_started"; "Wrong turn order: O started")
    elif $lead > 1 then refuse("x_went_twice"; "Wrong turn order: X went twice")
    elif has_line($turn) then refuse("played_after_win"; "Impossible board: game should have ended after the game was won")
    elif has_line($last) then {state: "win", winner: ([$last] | implode)}
    elif count(32) > 0 then {state: "ongoing", turn: ([$turn] | implode)}
    else {state: "draw"} end
