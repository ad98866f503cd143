% One-way roads and ferries between six towns.
road(ash, birch).
road(birch, cedar).
road(elm, fir).
ferry(cedar, dale).
ferry(dale, elm).

link(From, To) :- road(From, To) ; ferry(From, To).

% No rule needs this one, so its cut and its output are no obstacle.
greet(Town) :- road(Town, _), !, write(Town).
