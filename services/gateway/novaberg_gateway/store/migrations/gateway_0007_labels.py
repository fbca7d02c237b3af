"""Old turns get the labels that a perception has gained, as a rebuild would write them."""

from alembic import op

revision = "gateway_0007"
down_revision = "gateway_0006"


def upgrade() -> None:
    op.execute("""
        UPDATE turns SET outcome = jsonb_set(
            outcome,
            '{user,perception}',
            (outcome #> '{user,perception}') || '{"sicher": "gefuehl", "anlass": null}'
        )
        WHERE outcome #> '{user,perception}' IS NOT NULL
          AND outcome #> '{user,perception,sicher}' IS NULL
    """)
