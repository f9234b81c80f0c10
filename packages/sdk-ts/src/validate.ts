// Reads a value as the Contract's schemas describe it. No field is named here.

import { DEFINITIONS } from "./_generated/contract.js";
import { BoundaryError } from "./errors.js";

export type Json = Record<string, unknown>;

/** The part of JSON Schema that the Contract uses. Generation refuses any other keyword. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  const?: string;
  enum?: string[];
  pattern?: string;
  default?: unknown;
  readOnly?: boolean;
  "x-unknown"?: string;
  /** A `oneOf`: the field that tells its branches apart, and their names by its value. */
  union?: { tag: string; branches: Record<string, string> };
}

export interface Reading {
  /** Names the value in errors. */
  what: string;
  /** Whether to keep derived fields. Only those that the runner sent can be trusted. */
  derived?: boolean;
  /** Called with each new object before it is frozen, and with the name of its definition. */
  finish?: (made: Json, name: string) => void;
}

/** A frozen copy of `value` with its defaults, and without unknown or null optional fields. */
export function validate<T>(name: string, value: unknown, reading: Reading): T {
  return read({ $ref: name }, value, "", reading) as T;
}

export function isObject(value: unknown): value is Json {
  return typeOf(value) === "object";
}

/** `table[key]`, where the key comes from outside and could be `constructor`. */
export function lookUp<T>(table: Record<string, T>, key: unknown): T | undefined {
  return typeof key === "string" && Object.hasOwn(table, key) ? table[key] : undefined;
}

export function show(value: unknown): string {
  return (typeof value === "string" ? `'${value}'` : String(JSON.stringify(value))).slice(0, 60);
}

function typeOf(value: unknown): string {
  if (Number.isInteger(value)) return "integer";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

function fault(place: string, problem: string, { what }: Reading): BoundaryError {
  return new BoundaryError(`${what}: ${place && `\`${place.slice(1)}\`: `}${problem}`);
}

function read(schema: Schema, value: unknown, place: string, reading: Reading): unknown {
  const name = schema.$ref ?? "";
  schema = DEFINITIONS[name] ?? schema;
  const types = [schema.union ? "object" : (schema.type ?? "string")].flat();
  if (!types.includes(typeOf(value))) {
    throw fault(place, `input should be a valid ${types.join(" or ")}`, reading);
  }
  if (schema.union) {
    const { tag, branches } = schema.union;
    const found = (value as Json)[tag];
    const $ref = lookUp(branches, found);
    if ($ref) return read({ $ref }, value, `${place}.${found}`, reading);
    throw fault(
      place,
      `\`${tag}\` is ${show(found)}: use ${Object.keys(branches).join(", ")}`,
      reading,
    );
  }
  if (schema.properties) {
    const made = readFields(schema, keepingDialect(schema, value as Json), place, reading);
    reading.finish?.(made, name);
    return Object.freeze(made);
  }
  if (schema.items) {
    const { items } = schema;
    const each = (item: unknown, index: number) => read(items, item, `${place}.${index}`, reading);
    return Object.freeze(Array.from(value as unknown[], each));
  }
  if (schema.const && value !== schema.const) {
    throw fault(place, `input should be '${schema.const}'`, reading);
  }
  // The one pattern in the Contract is `\S`, and generation refuses another.
  if (schema.pattern && !new RegExp(schema.pattern).test(value as string)) {
    throw fault(place, "must not be blank", reading);
  }
  return schema.enum && !schema.enum.includes(value as string) ? schema["x-unknown"] : value;
}

/** A later version's dialect goes among the others, so that its line is not understood. */
function keepingDialect(schema: Schema, given: Json): Json {
  const { dialect } = given;
  const known = schema.properties?.dialect?.enum;
  if (!known || typeof dialect !== "string" || known.includes(dialect)) return given;
  return { ...given, other_dialects: ["posix", dialect] };
}

function readFields(schema: Schema, given: Json, place: string, reading: Reading): Json {
  const made: Json = {};
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (field.readOnly && !reading.derived) continue;
    let value = given[name];
    if (schema.required?.includes(name)) {
      if (value === undefined) throw fault(`${place}.${name}`, "field required", reading);
    } else if ("default" in field) {
      if (value === undefined)
        value = isObject(field.default) ? { ...field.default } : field.default;
    } else if (value === undefined || value === null) {
      continue;
    }
    made[name] = read(field, value, `${place}.${name}`, reading);
  }
  return made;
}
