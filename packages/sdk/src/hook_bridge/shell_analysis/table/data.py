"""Databases, queues, migrations and data pipelines."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    BUILD,
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
)


def _client(values: str, *, files: str = "", attached: str = "") -> Form:
    """A client of a server. Its operands name databases and actions, and no files."""
    connection = "--host --port --user --username"
    return Form(NETWORK, text=ALL, values=f"{connection} {values}", files=files, attached=attached)


_CLIENT = _client("-c -e", files="-f --file")
_POSTGRES = "-h -p -U --dbname --maintenance-db"
_MYSQL = "-h -P -u -S --socket --protocol --default-character-set"
_MYSQL_FILES = "--defaults-file --defaults-extra-file"
_KAFKA = _client("--bootstrap-server --topic --group", files="--command-config")

FORMS: dict[str, Form | Work] = {
    "psql": _client(
        f"{_POSTGRES} -d -c --command -v --set --variable -F -P -R",
        files="-f --file -o --output -L --log-file",
    ),
    "pgcli|pg_isready": _client(f"{_POSTGRES} -d"),
    "pg_dump|pg_restore": _client(
        f"{_POSTGRES} -d -F --format -j --jobs -n --schema -N -t --table -T --role",
        files="-f --file",
    ),
    "pg_dumpall": _client(f"{_POSTGRES} -d -l", files="-f --file"),
    "pg_basebackup": _client(f"{_POSTGRES} -d -F -X", files="-D --pgdata"),
    "pgbench": _client(f"{_POSTGRES} -c -j -s -t -T", files="-f --file"),
    "createdb": _client(f"{_POSTGRES} -O --owner -T --template -E --encoding -D -l"),
    "createuser": _client(f"{_POSTGRES} -c -g"),
    "dropdb|dropuser": _client(_POSTGRES),
    "vacuumdb|reindexdb|clusterdb": _client(f"{_POSTGRES} -d -t --table -j --jobs"),
    "mysql|mycli|mariadb": _client(
        f"{_MYSQL} -e --execute -D --database", files=_MYSQL_FILES, attached="-p"
    ),
    "mysqldump|mariadb-dump": _client(
        f"{_MYSQL} -w --where", files=f"{_MYSQL_FILES} -r --result-file", attached="-p"
    ),
    "mysqladmin|mariadb-admin": _client(f"{_MYSQL} -c -i", files=_MYSQL_FILES, attached="-p"),
    "mysqlshow|mysqlcheck": _client(_MYSQL, files=_MYSQL_FILES, attached="-p"),
    "mongo|mongosh": _client("-u -p --password --eval --authenticationDatabase", files="-f --file"),
    "mongodump|mongorestore|mongoexport|mongoimport|mongostat": _client(
        "-h -u -p --password --uri -d --db -c --collection --authenticationDatabase",
        files="--file -o --out",
    ),
    "redis-cli|valkey-cli": _client(
        "-h -p -s -a --pass -n -u -r -i --pattern", files="--eval --rdb"
    ),
    "etcdctl": _client("--endpoints --password -w --write-out", files="--cacert --cert --key"),
    "rabbitmqctl": _client("-n --node -p --vhost -t --timeout"),
    "cqlsh|cypher-shell": _client("-u -p --password -e -k -a -d", files="-f --file"),
    "sqlcmd": _client("-S -U -P -d -Q -q", files="-i -o"),
    "clickhouse-client": _client("-h -u -d --database -q --query", files="--queries-file"),
    "redis-benchmark|sqlplus|usql|influx|snowsql|bq|trino": _CLIENT,
    "kcat|kafkacat|rpk|nats|rabbitmqadmin|mosquitto_pub|mosquitto_sub": _CLIENT,
    "kafka-topics|kafka-console-consumer|kafka-console-producer|kafka-consumer-groups": _KAFKA,
    "redis-server|valkey-server|mongod|postgres|mysqld|mariadbd|memcached|clickhouse-server"
    "|rabbitmq-server|nats-server|etcd|influxd|minio|pgbouncer|elasticsearch": SERVICE,
    "pg_ctl|pg_ctlcluster": Form(SERVICE, text=ALL),
    "pg_ctl status": Form(READ, text=ALL),
    "pg_config|pg_lsclusters|pg_controldata|mysql_config": READ,
    "initdb": WRITE,
    "pg_prove": TEST,
    "sqlite3|duckdb": UNKNOWN,
    "alembic revision": WRITE,
    "alembic check": CHECK,
    "dbt test": TEST,
    "dbt compile": BUILD,
    "dbt parse": CHECK,
    "squawk": CHECK,
    "sqlc|drizzle-kit generate": BUILD,
    "alembic init|merge": WRITE,
    "dbt deps": INSTALL,
    "dbt docs generate": BUILD,
    "dbt docs serve": SERVICE,
    "prisma|drizzle-kit studio": SERVICE,
    "prisma|diesel init": WRITE,
    "diesel migration generate": WRITE,
    "sqlx migrate add": WRITE,
    "knex migrate:make|seed:make": WRITE,
    "sequelize|sequelize-cli migration:generate|model:generate": WRITE,
    "dbmate|goose|migrate new|create": WRITE,
    "pg_format": Form(when={"-i --inplace -o --output": WRITE}),
    "mysqlimport|mysqlpump|mysqlsh|mongotop|pg_amcheck|pgloader"
    "|kafka-configs|kafkactl|kaf|nsq_tail": _CLIENT,
    "kafka-topics.sh|kafka-console-consumer.sh|kafka-console-producer.sh"
    "|kafka-consumer-groups.sh": _KAFKA,
    "mysqld_safe|mysql.server|mongos|redis-sentinel|cassandra|neo4j"
    "|mosquitto|meilisearch|opensearch|kafka-server-start.sh"
    "|kafka-server-stop.sh|zkServer.sh": SERVICE,
    "airflow webserver|scheduler|standalone": SERVICE,
}
