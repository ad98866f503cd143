head_pred(reach, 2).
body_pred(road, 2).
body_pred(ferry, 2).
body_pred(link, 2).
enable_recursion.
