"""What captives do when they are left alone. Play and the forecast both follow this one policy.

`ways` lists what can be tried, and `routes` strings the best ways together. `captives` adds who is watching,
and `timetable` who will be. From those, `policy` decides who starts what. `intentions` is the way in.
"""
