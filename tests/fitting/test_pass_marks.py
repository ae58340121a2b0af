import pandas as pd

import crokistats as cs


def test_a_pass_mark_reads_as_people_write_it_or_is_named():
    targets = ["14 in 25", "14/25", "14 of 25", "14.0", None, "fourteen"]
    sheet = pd.DataFrame({"attempts": 25, "made": [12, 15, 9, 14, 11, 13], "target": targets})
    (note,) = [note for note in cs.fit(sheet).notes if "pass mark from" in note]
    assert "1 target, such as 'fourteen'" in note
