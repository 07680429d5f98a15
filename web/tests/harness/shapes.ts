/** Holds replies against the OpenAPI document, from which the pages' types come. Unlike a JSON
 * Schema validator, it also objects to a member that is not declared. */

interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  type?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

interface Operation {
  responses: Record<string, { content?: Record<string, { schema?: Schema }> }>;
}

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

interface Reply {
  method: string;
  url: string;
  status: number;
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

function faultsOf(document: Document, schema: Schema, value: unknown, at: string): string[] {
  const check = (part: Schema, inner: unknown, place = at) =>
    faultsOf(document, part, inner, place);
  const { $ref, anyOf, type, items, properties = {}, required = [], additionalProperties } = schema;
  if ($ref) {
    const named = document.components.schemas[$ref.replace(/.*\//, '')];
    return named ? check(named, value) : [`${at} has the unknown shape ${$ref}`];
  }
  if (anyOf) {
    const tries = anyOf.map((choice) => check(choice, value));
    return tries.some((faults) => faults.length === 0) ? [] : (tries[0] ?? []);
  }
  if (!type) return [];
  const found = typeOf(value);
  if (found !== type && !(found === 'integer' && type === 'number'))
    return [`${at} is ${found}, not ${type}`];
  if (schema.enum?.includes(value) === false) return [`${at} may not be ${JSON.stringify(value)}`];
  if (items) return (value as unknown[]).flatMap((item) => check(items, item, `${at}[]`));
  if (type !== 'object') return [];

  const members = new Map(Object.entries(value as object));
  const others = additionalProperties === true ? {} : additionalProperties;
  return [
    ...required.filter((name) => !members.has(name)).map((name) => `${at}.${name} is missing`),
    ...[...members].flatMap(([name, member]) => {
      const part = Object.hasOwn(properties, name) ? properties[name] : others;
      return part ? check(part, member, `${at}.${name}`) : `${at}.${name} is not declared`;
    }),
  ];
}

/** Gives a line for each way in which a JSON reply strays from its route's shape. */
export function shapeChecker(document: Document) {
  // A fixed segment wins over a parameter, and "{" sorts after the letters.
  const routes = Object.keys(document.paths)
    .sort()
    .map((path) => ({ path, pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}$`) }));

  return ({ method, url, status }: Reply, text: string): string[] => {
    const { pathname } = new URL(url);
    for (const { path, pattern } of routes) {
      const responses = document.paths[path]?.[method.toLowerCase()]?.responses;
      if (!responses || !pattern.test(pathname)) continue;
      const response = responses[status < 400 ? status : 'default'];
      if (!response) return [`${method} ${path}: ${status} is not declared`];
      const schema = response.content?.['application/json']?.schema;
      const at = `${method} ${path}: reply`;
      return schema ? [...new Set(faultsOf(document, schema, JSON.parse(text), at))] : [];
    }
    return [];
  };
}
