import * as Dropdown from '@radix-ui/react-dropdown-menu';
import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function Menu({
  trigger,
  defaultOpen,
  children,
}: {
  trigger: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    // A modal menu injects a style sheet, which the content security policy forbids.
    <Dropdown.Root modal={false} defaultOpen={defaultOpen}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="menu" align="end" sideOffset={6} collisionPadding={8}>
          {children}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

interface EntryProps {
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
}

export function MenuItem(props: EntryProps & { hint?: string; onSelect(): void }): ReactNode {
  const { label, icon: Icon, hint, ...rest } = props;
  return (
    <Dropdown.Item className="menu-item" {...rest}>
      {Icon && <Icon />}
      <span>{label}</span>
      {hint && <small>{hint}</small>}
    </Dropdown.Item>
  );
}

/** `isOption`: it changes what the other entries do, so it looks like a switch and leaves the menu open. */
export function MenuCheck(
  props: EntryProps & { checked: boolean; isOption?: boolean; onChange(checked: boolean): void },
): ReactNode {
  const { label, icon: Icon, checked, isOption, onChange } = props;
  return (
    <Dropdown.CheckboxItem
      className="menu-item"
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => isOption && event.preventDefault()}
    >
      {Icon && <Icon />}
      <span>{label}</span>
      {isOption ? <i className="switch" /> : <Check className={checked ? 'menu-tick' : 'menu-tick unseen'} />}
    </Dropdown.CheckboxItem>
  );
}

export function Submenu({
  label,
  icon: Icon,
  disabled,
  children,
}: EntryProps & { children: ReactNode }): ReactNode {
  return (
    <Dropdown.Sub>
      <Dropdown.SubTrigger className="menu-item" disabled={disabled}>
        {Icon && <Icon />}
        <span>{label}</span>
        <ChevronRight />
      </Dropdown.SubTrigger>
      <Dropdown.Portal>
        <Dropdown.SubContent className="menu" sideOffset={6} alignOffset={-5} collisionPadding={8}>
          {children}
        </Dropdown.SubContent>
      </Dropdown.Portal>
    </Dropdown.Sub>
  );
}

export const MenuSeparator = (): ReactNode => <Dropdown.Separator className="menu-separator" />;
