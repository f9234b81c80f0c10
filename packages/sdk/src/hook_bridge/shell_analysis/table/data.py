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

_CLIENT = Form(NETWORK, text=ALL, files="-f --file", values="-c -e")

FORMS: dict[str, Form | Work] = {
    "psql|pgcli|pg_isready|pg_dump|pg_dumpall|pg_restore|pg_basebackup|pgbench|createdb|dropdb"
    "|createuser|dropuser|vacuumdb|reindexdb": _CLIENT,
    "mysql|mycli|mariadb|mysqldump|mysqladmin|mysqlshow|mysqlcheck|mariadb-dump": _CLIENT,
    "mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|mongostat": _CLIENT,
    "redis-cli|valkey-cli|redis-benchmark|cqlsh|clickhouse-client|sqlcmd|sqlplus|usql|influx"
    "|cypher-shell|etcdctl|snowsql|bq|trino": _CLIENT,
    "kcat|kafkacat|rpk|nats|rabbitmqctl|rabbitmqadmin|mosquitto_pub|mosquitto_sub": _CLIENT,
    "kafka-topics|kafka-console-consumer|kafka-console-producer|kafka-consumer-groups": _CLIENT,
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
    "mysqlimport|mysqlpump|mysqlsh|mongotop|clusterdb|pg_amcheck|pgloader"
    "|kafka-configs|kafkactl|kaf|nsq_tail": _CLIENT,
    "kafka-topics.sh|kafka-console-consumer.sh|kafka-console-producer.sh"
    "|kafka-consumer-groups.sh": _CLIENT,
    "mysqld_safe|mysql.server|mongos|redis-sentinel|cassandra|neo4j"
    "|mosquitto|meilisearch|opensearch|kafka-server-start.sh"
    "|kafka-server-stop.sh|zkServer.sh": SERVICE,
    "airflow webserver|scheduler|standalone": SERVICE,
}
