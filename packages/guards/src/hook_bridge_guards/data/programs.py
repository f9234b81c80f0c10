"""The commands with which stores, frameworks and hosted databases destroy data."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import is_for_production, says
from hook_bridge_guards.calls.inputs import input_of, upstream, values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.calls.verbs import destroying_action
from hook_bridge_guards.calls.windows import form
from hook_bridge_guards.data.rules import DROP, EMPTY, RESET
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set

_REDIS = word_set("redis-cli valkey-cli keydb-cli iredis redli")
_REDIS_VERB = Regex(r"(?i)(ft\.)?[a-z]+")  # and not the value of a flag, such as `ca.pem`
_DELETES_EVERY_KEY = Regex(r"(?i)^(?=.*['\"](del|unlink)['\"])(?=.*(['\"]\*['\"]| \*$))")
_RAW_SOCKETS = word_set("nc ncat netcat telnet socat")
_FLUSH = Regex(r"(?im)^[ \t]*+(flushall|flushdb|flush_all)\b|redis\.p?call\(.flush(all|db)")
_HOSTED = word_set(
    "pscale neon neonctl turso atlas ccloud ticloud xata fauna astra avn tiger upstash pinecone pc"
    " influx influx3 rpk kaf kafkactl confluent nats pulsar-admin rabbitmqadmin algolia"
    " couchbase-cli edgedb gel cbt snow crunchy cb tb"
)
_STORES = word_set(
    "database databases db dbs branch branches cluster clusters project projects instance service"
    " table tables keyspace bucket index indexes indices collection collections topic topics stream"
    " queue vhost namespace namespaces schema backup backups redis datasource group kv"
)


def _has_no_count(run: Run) -> bool:
    """`migrate down 1` undoes one step, and `migrate down` undoes them all."""
    return not run.command.args[-1].isdigit()


def _goes_to_zero(run: Run) -> bool:
    words = run.command.args
    return (
        words[-1] == "0"
        or any(re.fullmatch(r"(?i)-*(version|to|t|target)=0", each) for each in words)
        or "0"
        in values_after(run.command, "-t", "--to", "--target", "--target-version", "--version")
    )


def _runs_a_reset_task(run: Run) -> bool:
    return any(map(_RESET_TASK.fullmatch, run.command.operands[:3]))


def _names_no_change(run: Run) -> bool:
    return not any("@" in each for each in run.command.args)


def _makes_no_migration(run: Run) -> bool:
    return {"new", "create", "generate"}.isdisjoint(run.command.operands)


def _is_told_to_drop(run: Run) -> bool:
    return bool(re.search(r"\b(drop|drop_all|truncate) ['\"]", input_of(run.command)))


def _undoes_all(run: Run) -> bool:
    return "all" in values_after(run.command, "--down")


def _loads_a_dump_into_production(run: Run) -> bool:
    command = run.command
    files = [each.target for each in command.redirections if each.operator == "<"]
    files += values_after(command, "-f", "--file")
    files += [word for each in upstream(command) for word in each.operands]
    where = [each for each in command.args if each not in files and " " not in each]
    is_live = any(re.search(r"(?i)(?<![a-z])prod(uction)?(?![a-z])", each) for each in where)
    return is_live and any(re.search(r"(dump|backup).*\.sql", each[-200:]) for each in files)


def _replaces_a_table(run: Run) -> bool:
    return "--replace=false" not in run.command.args


_DJANGO = "manage.py|django-admin|django-admin.py|django|manage"
_RAILS = "rails|rake|hanami"
_TASKS = "npm|pnpm|yarn|bun|make|just|task|composer|poe|invoke|deno|mise|pdm"
_RESET_TASK = Regex(
    r"((db|database|migrate|prisma|schema)[:_-]?(reset|drop|wipe|nuke|fresh)"
    r"|(reset|drop|wipe|nuke)[:_-]?(db|database))([:_-]prod\w*)?"
)
_ONLY_LISTS = "-T -D -W -n --tasks --describe"
_KAFKA = "kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh"

PATTERNS = Patterns(
    {
        DROP: [
            "dropdb|pg_dropcluster",
            "mysqladmin|mariadb-admin drop",
            "bq rm",
            "sqlite-utils drop-table",
            "dbt run-operation drop_all*|drop_schema*",
            Pattern("hbase shell", when=_is_told_to_drop),
            "cbt deletetable|deleteinstance|deletefamily",
            Pattern(_KAFKA, flags="--delete"),
            "rabbitmqctl delete_queue|delete_vhost",
            "curator_cli delete_indices|delete-indices",
            "wrangler d1|vectorize|queues delete",
            "wrangler kv namespace delete",
            "wrangler kv:namespace delete",
            "firebase firestore:databases:delete",
            Pattern(f"{_RAILS} ... db:drop|db:drop:*", unless=_ONLY_LISTS),
            "hanami db drop",
            "mix ... ecto.drop|ash_postgres.drop|ash.tear_down",
            "artisan db:wipe",
            "console doctrine:database:drop|d:d:d",
            Pattern(
                "console|doctrine doctrine:schema:drop|d:s:d|orm:schema-tool:drop",
                flags="--force -f",
            ),
            "sequelize|sequelize-cli db:drop",
            "typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm schema:drop",
            "dotnet ef database drop",
            "dotnet-ef|sqlx|diesel database|db drop",
            "cargo sqlx database drop",
            Pattern("dbmate|soda|migrate ... drop", when=_makes_no_migration),
            "buffalo pop|db drop",
            "flask ... drop|drop-db|drop_db|dropdb|drop-all|drop_all",
            "wp db drop|clean",
            "drush sql:drop|sql-drop",
            "liquibase ... dropAll|drop-all",
            "mvn|gradle ... liquibase:dropAll|dropAll|liquibaseDropAll",
            "atlas schema clean",
            "ddev delete",
            "bench drop-site",
            "temporal operator namespace delete",
            "airflow dags delete",
            Pattern("ldapdelete", flags="-r"),
            "nodetool clearsnapshot",
            "drop-database|remove-dbadatabase|remove-dbadbtable|remove-dbadbschema",
            "remove-sqldatabase|remove-mdbccollection|remove-mdbcdatabase|.killdatabase|.drop",
        ],
        EMPTY: [
            "memcflush|memflush",
            "remove-dbadbdata|clear-sqsqueue",
            Pattern("etcdctl del|rm", flags="--prefix --from-key --recursive"),
            Pattern("consul kv delete", flags="-recurse --recurse"),
            "rabbitmqctl purge_queue|reset|force_reset",
            "rabbitmqadmin purge",
            "kafka-delete-records|kafka-delete-records.sh",
            "rpk topic trim|trim-prefix",
            "nats stream|str|s purge",
            "celery ... purge",
            "rq empty",
            "influx delete",
            "cbt deleteallrows",
            "bq truncate",
            "couchbase-cli bucket-flush",
            "algolia indices|index clear",
            "zkcli.sh|zkcli ... deleteall|rmr",
            "aws sqs purge-queue",
            Pattern("firebase firestore:delete", flags="--all-collections -r --recursive"),
            "firebase database:remove",
            "gcloud firestore bulk-delete",
            f"{_DJANGO} flush",
            f"{_RAILS} ... db:truncate_all|db:purge|db:purge:*|db:seed:replant",
            "ace db:truncate",
            Pattern("console doctrine:fixtures:load|d:f:l", unless="--append"),
            "wp site empty",
            "heroku redis:flush",
            "az redis flush",
            "mlflow gc",
            Pattern("mysql|mariadb", when=says(r"(^|; ?|-e )(reset master|purge binary logs)")),
            Pattern(
                "kafka-configs|kafka-configs.sh",
                flags="--alter",
                when=says(r"retention\.ms=\d{1,4}\b"),
            ),
            "airflow db clean",
            Pattern("postsuper", when=says("-d ALL")),
            Pattern(_KAFKA, flags="--execute", when=says("--reset-offsets")),
        ],
        RESET: [
            f"{_DJANGO} reset_db|reset_schema",
            f"{_DJANGO} migrate ... zero",
            f"{_RAILS} ... db:reset|db:reset:*|db:migrate:reset|db:schema:load|db:structure:load",
            Pattern(f"{_RAILS} db:migrate", when=_goes_to_zero),
            "artisan migrate:fresh|migrate:refresh|migrate:reset",
            "ace migration:fresh|migration:refresh|migration:reset",
            "ace db:wipe",
            "spark migrate:refresh",
            "yii migrate/fresh",
            "console doctrine:migrations:migrate|d:m:m first|0",
            "mix ... ecto.reset|ash.reset",
            Pattern("mix ecto.rollback", flags="--all"),
            "prisma migrate reset",
            Pattern("prisma db push", flags="--force-reset --accept-data-loss"),
            Pattern("drizzle-kit push", flags="--force"),
            "sequelize|sequelize-cli db:migrate:undo:all",
            Pattern("knex migrate:rollback", flags="--all"),
            "mikro-orm schema:fresh|migration:fresh",
            Pattern(
                "db-migrate|graphile-migrate|goose|soda|sea-orm-cli ... reset",
                when=_makes_no_migration,
            ),
            "sea-orm-cli migrate fresh|refresh",
            "goose ... down-to 0",
            Pattern("alembic downgrade base", unless="--sql"),
            "flask db downgrade base",
            Pattern("yoyo rollback", flags="--all -a"),
            Pattern("migrate ... down", when=_has_no_count),
            Pattern("diesel migration revert|redo", flags="--all -a"),
            Pattern("sqlx migrate revert", when=_goes_to_zero),
            Pattern("phinx rollback", when=_goes_to_zero),
            Pattern("sqitch revert", unless="--to --to-change", when=_names_no_change),
            Pattern("hasura migrate apply", when=_undoes_all),
            "sqlx|diesel|supabase|wp|airflow|buffalo|wasp|encore database|db|pop reset",
            "cargo sqlx database reset",
            "dotnet ef database update 0",
            "dotnet-ef database update 0",
            form("update-database", r"(^|migration )0( |$)"),
            form("restore-sqldatabase|restore-dbadatabase", "-replacedatabase|-withreplace"),
            form(
                "sqlpackage",
                "createnewdatabase=true|blockonpossibledataloss=false",
                "script|report",
            ),
            "flyway ... clean",
            "mvn|gradle ... flyway:clean|flywayClean",
            "airflow resetdb",
            "drush site:install|si|site-install",
            "heroku pg:reset|pg:backups:restore|pg:copy|pg:push",
            "neon|neonctl branches|branch reset|restore",
            "edgedb|gel database|branch wipe",
            "wrangler d1 time-travel restore",
            Pattern("pg_restore", flags="-c --clean", unless="-l --list -f --file"),
            Pattern("mongorestore|mongoimport", flags="--drop"),
            Pattern("mysqlimport", flags="-d --delete"),
            Pattern("bq load", flags="--replace", when=_replaces_a_table),
            Pattern("neo4j-admin ... load|restore", flags="--force --overwrite-destination"),
            "pg_resetwal",
            "payload migrate:fresh|migrate:reset|migrate:refresh",
            Pattern("convex import", flags="--replace --replace-all"),
            Pattern("strapi import|transfer", flags="--force"),
            Pattern("dbt run|build|seed", flags="--full-refresh -f", when=is_for_production),
            Pattern("sqlite3", when=says(r"(^| )\.restore ")),
            Pattern(
                "psql|mysql|mariadb",
                when=_loads_a_dump_into_production,
                finding="This loads a dump over a production database.",
            ),
            "gcloud sql backups restore",
            Pattern(
                _TASKS,
                when=_runs_a_reset_task,
                finding="This runs a task that is named for resetting a database.",
            ),
        ],
    }
)


def program_findings(run: Run) -> Iterator[Finding]:
    yield from PATTERNS.findings([run])
    command = run.command
    if command.program in _REDIS:
        yield from _redis_findings(command)
    elif command.program in _RAW_SOCKETS and _FLUSH.search(input_of(command)):
        yield EMPTY, "This flushes every key of a store."
    elif command.program in _HOSTED:
        action = destroying_action(command)
        if action and not _STORES.isdisjoint({*action.words, *action.names[:1]}):
            yield DROP, f"This runs `{command.program} {' '.join(action.subcommands)}`."


def _redis_findings(command: Command) -> Iterator[Finding]:
    words = list(dropwhile(lambda word: not _REDIS_VERB.fullmatch(word), command.operands))
    verb = words[0].upper() if words else ""
    own = words if verb in ("EVAL", "CALL") else words[:1]
    if _FLUSH.search("\n".join([*own, input_of(command)])):
        yield EMPTY, "This flushes every key of a store."
    elif _deletes_every_key(verb, command):
        yield EMPTY, "This deletes every key of a store."
    elif verb == "FT.DROPINDEX" and "DD" in words:
        yield DROP, "This drops a search index with its documents."


def _deletes_every_key(verb: str, command: Command) -> bool:
    if verb == "EVAL":
        return bool(_DELETES_EVERY_KEY.search(" ".join(command.operands)))
    return verb in ("DEL", "UNLINK") and any(map(_lists_every_key, upstream(command)))


def _lists_every_key(command: Command) -> bool:
    scans_all = command.has_flag("--scan") and not command.has_flag("--pattern")
    return command.program in _REDIS and (scans_all or "*" in command.args)
