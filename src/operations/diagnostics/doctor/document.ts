// Reads an OpenAPI 3 or Swagger 2 document into the little that we compare.
import { explain, InputError } from '../../../domain/errors.ts';
import { isObject } from '../../../domain/json.ts';
import { atLine } from '../../../engine/files/sheet.ts';
import { readYaml, YamlError } from '../../../engine/files/yaml.ts';
import { labelled, t } from '../../../text/phrase.ts';

/** As JSON, which is what a server publishes. YAML has its own, smaller limit. */
export const maxDocumentMegabytes = 2;

type Node = Record<string, unknown>;

export interface Shape {
  type: string | undefined;
  /** By name in lower case. Undefined when any field is taken. */
  fields: Map<string, unknown> | undefined;
  required: string[];
  /** The fields that are neither nullable nor read-only: one that is left out binds as zero, false or empty. */
  bound: string[];
  items: unknown;
}

export interface Operation {
  method: string;
  path: string;
  /** The query and path parameters, each set as the schema of one object. */
  query: unknown;
  inPath: unknown;
  body: unknown;
}

const nodeOf = (value: unknown): Node => (isObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const deepest = 20;

function jsonOrYaml(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return readYaml(text, 'core').document.toJS();
    } catch (error) {
      const neither = t(`${source} 不是 JSON，也无法按 YAML 读取`, `${source} is not JSON, and cannot be read as YAML`);
      throw new InputError(
        labelled(neither, error instanceof YamlError ? atLine(error.line, error.text) : explain(error)),
      );
    }
  }
}

export class ApiDocument {
  readonly operations: Operation[];

  private constructor(private readonly root: Node) {
    const base = typeof root.basePath === 'string' ? root.basePath.replace(/\/+$/, '') : '';
    this.operations = Object.entries(nodeOf(root.paths)).flatMap(([path, item]) =>
      ['get', 'post', 'put', 'patch', 'delete']
        .filter((method) => isObject(nodeOf(item)[method]))
        .map((method) => this.operationOf(method, base + path, nodeOf(item))),
    );
  }

  static from(root: unknown): ApiDocument | undefined {
    return isObject(root) && (root.openapi || root.swagger) && isObject(root.paths) ? new ApiDocument(root) : undefined;
  }

  static parse(text: string, source: string): ApiDocument {
    const document = ApiDocument.from(jsonOrYaml(text, source));
    if (document) return document;
    throw new InputError(
      t(
        `${source} 不是 OpenAPI 文档：缺少 openapi 或 paths`,
        `${source} is no OpenAPI document: it lacks openapi or paths`,
      ),
    );
  }

  /** With references followed and `allOf` merged. */
  shapeOf(schema: unknown, depth = 0): Shape {
    const node = this.resolve(schema);
    const parts = depth < deepest ? listOf(node.allOf).map((part) => this.shapeOf(part, depth + 1)) : [];
    const own = Object.entries(nodeOf(node.properties)).map(([name, field]) => [name.toLowerCase(), field] as const);
    const isClosed = (isObject(node.properties) && !node.additionalProperties) || parts.some(({ fields }) => fields);
    const type = [node.type].flat().find((name) => typeof name === 'string' && name !== 'null') as string | undefined;
    const bound = Object.entries(nodeOf(node.properties)).flatMap(([name, field]) => {
      const { nullable, readOnly, type } = { ...this.resolve(field), ...nodeOf(field) };
      return nullable || readOnly || [type].flat().includes('null') ? [] : name;
    });
    return {
      type: type ?? parts.find((part) => part.type)?.type,
      fields: isClosed ? new Map([...parts.flatMap(({ fields }) => [...(fields ?? [])]), ...own]) : undefined,
      required: [...listOf(node.required).map(String), ...parts.flatMap(({ required }) => required)],
      bound: [...bound, ...parts.flatMap((part) => part.bound)],
      items: node.items ?? parts.find((part) => part.items)?.items,
    };
  }

  private resolve(value: unknown): Node {
    let node = nodeOf(value);
    for (let hops = 0; typeof node.$ref === 'string' && hops < deepest; hops++) {
      const steps = node.$ref.startsWith('#/') ? node.$ref.split('/').slice(1) : [''];
      node = steps.reduce((at, step) => nodeOf(at[step.replaceAll('~1', '/').replaceAll('~0', '~')]), this.root);
    }
    return node;
  }

  private operationOf(method: string, path: string, item: Node): Operation {
    const operation = nodeOf(item[method]);
    const parameters = [...listOf(item.parameters), ...listOf(operation.parameters)].map((one) => this.resolve(one));
    const asObject = (place: string) => {
      const here = parameters.filter((parameter) => parameter.in === place);
      return {
        properties: Object.fromEntries(here.map(({ name, schema, type }) => [name, schema ?? { type }])),
        required: here.filter(({ required }) => required === true).map(({ name }) => name),
      };
    };
    const [content] = Object.values(nodeOf(this.resolve(operation.requestBody).content));
    const body = content ? (nodeOf(content).schema ?? {}) : parameters.find((one) => one.in === 'body')?.schema;
    return {
      method: method.toUpperCase(),
      path,
      query: asObject('query'),
      inPath: asObject('path'),
      body: body ?? asObject('formData'),
    };
  }
}
