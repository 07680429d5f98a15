import { defineLabels } from '../../lib/i18n/texts';
import { Badge, Checkbox, toggled } from '../../ui';
import type { Role } from '../../lib/api/types';

const ROLES: Role[] = ['designer', 'auditor', 'admin', 'service'];

export const roleLabel = defineLabels({
  designer: ['Designer', '流程设计者'],
  auditor: ['Auditor', '审计员'],
  admin: ['Admin', '管理员'],
  service: ['Service', '系统集成'],
});

const roleHint = defineLabels({
  designer: ['draws and publishes models', '绘制并发布流程'],
  auditor: ['reads every request', '查看所有申请'],
  admin: ['manages people and mends requests', '管理人员、干预流程'],
  service: ['a program that may act for others', '可代他人操作的程序'],
});

export function RoleBadges({ roles }: { roles: Role[] }) {
  return (
    <div class="row">
      {roles.map((role) => (
        <Badge key={role} tone="info">
          {roleLabel(role)}
        </Badge>
      ))}
    </div>
  );
}

export function RoleChoices({
  value,
  onValue,
}: {
  value: Role[];
  onValue: (roles: Role[]) => void;
}) {
  return (
    <>
      {ROLES.map((role) => (
        <Checkbox
          key={role}
          value={value.includes(role)}
          onValue={(isOn) => onValue(toggled(value, role, isOn))}
        >
          {roleLabel(role)} <small class="muted">{roleHint(role)}</small>
        </Checkbox>
      ))}
    </>
  );
}
