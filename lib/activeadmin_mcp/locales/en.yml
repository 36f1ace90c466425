en:
  activeadmin_mcp:
    title: MCP
    no_user: This admin does not say who is signed in, so there is nothing to show. Set its current_user_method.
    missing: There is no such item of yours. It may be another user's, or have been cleared away.
    unmigrated: >-
      Agents cannot work fully until some tables are added. Ask a developer to run
      bin/rails generate activeadmin_mcp:install and bin/rails db:migrate.
    time:
      ago: "%{span} ago"
      ahead: in %{span}
    connect:
      title: Connect an agent
      intro: An agent that connects here acts as you. It can see and do no more than you can in this admin.
      url: Server URL
      oauth: Paste it into your client, which will bring you back here to sign in. A client that cannot do that needs a token.
      configuration: Configuration for an MCP client
      placeholder: YOUR_TOKEN
      token: Token
      created: Your new token
      shown_once: Copy it now. It is not stored, and cannot be shown again.
    consent:
      title: Connect an app
      intro: An app wants to act as you in this admin. Allow it only if you have just asked it to connect.
      app: App
      publisher: Published by
      unverified: Unknown. The app chose its own name.
      redirect: Sends you back to
      local: A program on this computer (%{host})
      user: Acts as
      server: At
      choose: What it may do
      allow: Allow
      deny: Deny
      refused: This app cannot be connected. %{reason} (%{code})
      no_user: Your kind of account cannot connect an app.
    apps:
      title: Connected apps
      empty: No app is connected. Paste the server URL into one to connect it.
      connected: Connected
    tokens:
      title: Your tokens
      empty: You have no tokens. Create one below for each agent that you connect.
      new: New token
      name: Name
      name_hint: Which agent or computer it is for.
      access: Access
      read: Read only
      write: Read and write
      resources: Resources
      resources_hint: Tick none to allow everything that you can reach.
      all_resources: All
      no_resources: None
      lifetime: Expires
      days: In %{count} days
      never: Never
      expired: Expired
      last_used: Last used
      create: Create token
      revoke: Revoke
      revoked: Its access was revoked.
      unnamed: Unnamed token
      none: The app's own sign-in
    approvals:
      title: Waiting for your approval
      empty: Nothing is waiting. When an agent needs your approval for a call, it appears here.
      review: Review
    approval:
      title: Approve a call
      request: Request
      caller: Asked by
      action: Action
      tool: Tool
      records: Records
      cascade: This also deletes one or more %{resource} records.
      possible_cascade: This deletes too many rows to check, and %{resource} records may be among them.
      asked: Asked
      expires: Expires
      approve: Approve
      reject: Reject
      back: Back to MCP
      too_late: This call had already been decided, or had expired.
      pending: An agent wants to make this call as you. Approving lets it run once.
      approved: You approved this call. Tell the agent to send it again.
      rejected: You rejected this call. It will not run.
      running: You approved this call, and it has started.
      spent: You approved this call, and it has run.
      lapsed: This request has expired, or a record or its preview has changed since it was made. The agent must ask again.
    preview:
      title: Preview
      intro: The call was tried when it was asked for, and nothing was kept. If it would now do something else, you are asked again.
      failure: It would fail
      changes: It would change
      answer: The admin would say
      effects: Effects
      notes: Note
      after_commit: Work that the app does after saving could not be tried, and is not listed.
    planned_effects:
      created: Creates a new %{record}
      updated: Changes %{record}
      deleted: Deletes %{record}
      added: Adds %{ids} to the %{field} of %{record}
      removed: Removes %{ids} from the %{field} of %{record}
      unlisted:
        one: 1 other link in the %{field} of %{record}
        other: "%{count} other links in the %{field} of %{record}"
      jobs:
        one: Queues %{job}
        other: Queues %{job} %{count} times
    arguments:
      title: Arguments
      name: Name
      value: Value
      none: This call has no arguments.
      empty: (empty)
      filtered: >-
        [FILTERED] stands for a password or another secret, or for text that repeats one. Reject the call if it hides
        something that you need to judge.
    tools:
      create: "Create: %{resource}"
      update: "Change: %{resource}"
      destroy: "Delete: %{resource}"
      add_comment: "Comment on: %{resource}"
    calls:
      title: Your agents' calls
      empty: No agent has changed anything as you yet. Reads are not listed.
      none: There are no such calls.
      link: Calls
      only: Only those of %{name}.
      all: Show all
      time: When
      call: Call
      outcome: Outcome
      effects: Effects
      dry_run: Dry run
      replayed: Replayed
      no_effects: None seen
      unknown_effects: Unknown
      more: "%{count} more"
      newer: Newer
      older: Older
    outcomes:
      ok: OK
      unfinished: Not finished
      approval_required: Approval required
      conflict: Conflict
      failed: Failed
      invalid_arguments: Invalid arguments
      not_authorized: Not authorized
      not_available: Not available
      not_found: Not found
      not_permitted: Not permitted
      rate_limited: Rate limited
      refused: Refused
      timeout: Timeout
      too_large: Too large
      validation_failed: Validation failed
    effects:
      created: Created %{record}
      updated: Changed %{record}
      deleted: Deleted %{record}
      added: Added %{ids} to the %{field} of %{record}
      removed: Removed %{ids} from the %{field} of %{record}
      unlisted:
        one: 1 other link in the %{field} of %{record}
        other: "%{count} other links in the %{field} of %{record}"
      rows:
        one: 1 row
        other: "%{count} rows"
      writes:
        one: 1 database write
        other: "%{count} database writes"
      mails:
        one: 1 email
        other: "%{count} emails"
      jobs:
        one: Queued %{job}
        other: Queued %{job} %{count} times
