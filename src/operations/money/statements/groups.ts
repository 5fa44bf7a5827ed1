import { groupBy } from '../../../domain/pool.ts';

/** Things of two kinds, gathered into the groups that links join them in. It keeps no links, however many there are. */
export class Groups<Left extends object, Right extends object> {
  private readonly parents = new Map<object, object>();
  private readonly lefts = new Set<Left>();
  private readonly rights = new Set<Right>();

  link(left: Left, right: Right): void {
    this.lefts.add(left);
    this.rights.add(right);
    const [root, other] = [this.rootOf(left), this.rootOf(right)];
    if (root !== other) this.parents.set(other, root);
  }

  all(): { left: Left[]; right: Right[] }[] {
    const rights = groupBy(this.rights, (each) => this.rootOf(each));
    return [...groupBy(this.lefts, (each) => this.rootOf(each))].map(([root, left]) => ({
      left,
      right: rights.get(root) ?? [],
    }));
  }

  private rootOf(member: object): object {
    let root = member;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) {
      this.parents.set(root, this.parents.get(parent) ?? parent);
      root = parent;
    }
    return root;
  }
}
