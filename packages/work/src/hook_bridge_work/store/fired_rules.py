"""Lists the values that the filter for a rule can take."""

from hook_bridge_work.store.ledger import Ledger

# It hops from each mark to the next in the index, where DISTINCT would read every step's.
_MARKS = """WITH RECURSIVE found (mark) AS (SELECT 'rule ' UNION ALL
        SELECT (SELECT min(mark) FROM marks WHERE marks.mark > found.mark) FROM found
        WHERE mark LIKE 'rule %')
    SELECT substr(mark, 6) FROM found WHERE mark LIKE 'rule _%'"""


def fired_rules(ledger: Ledger) -> list[str]:
    """Each rule that has ever fired, and each guard or hook's file that has such a rule."""
    with ledger.explaining():
        return [row[0] for row in ledger.database.connection.execute(_MARKS)]
