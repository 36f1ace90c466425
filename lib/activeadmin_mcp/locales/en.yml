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
      make_token: Create a token.
      copy: Copy
      copied: Copied
      created: Your new token
      shown_once: Copy it now. It is not stored, and cannot be shown again.
    files:
      title: Upload a file
      panel: For your agent
      asked: "%{caller} is waiting for %{name}."
      drop: Drop the file here, or choose it
      limit: Up to %{most}. This page lapses %{time}.
      send: Upload
      progress: Upload progress
      sending: Uploading…
      done: "%{name} (%{size}) has arrived."
      next: Tell your agent to go on. It can use the file until it lapses %{time}.
      choose: Choose one file.
      too_large: The file is larger than %{most}. Nothing was kept.
      full: This agent holds too many files already. Try again once some have lapsed, within an hour.
      conflict: This upload already has its file. Ask your agent for a new page.
      invalid_arguments: The file did not arrive. Try again.
      no_upload: This upload has lapsed, or is not yours. Ask your agent for a new page.
      no_download: This link has lapsed, or is not yours. Ask your agent for a new one.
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
      mark: "%{host}, connection %{number}"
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
      too_many_tools: That is %{tools} tools, and some clients take no more than %{most}. Tick some resources to narrow the list.
      all_resources: All
      no_resources: None
      lifetime: Expires
      days: In %{count} days
      never: Never
      expired: Expired
      last_used: Last used
      create: Create token
      sent_twice: That form had been sent already, so no second token was made. If you did not copy the first, revoke it.
      created: Created
      mark: token %{number}
      revoke: Revoke
      revoke_step: Revoke…
      revoke_question: Its agent will be shut out at once, and any plan of its will stop. This cannot be taken back.
      revoked_at: Revoked
      ended: Revoked tokens and apps
      you: You
      revoked: Its access was revoked.
      unnamed: Unnamed token
      none: The app's own sign-in
    approvals:
      title: Waiting for your approval
      empty: Nothing is waiting. When an agent needs your approval for a call, it appears here.
      review: Review
      approved: Approved, not yet run
    approval:
      title: Approve a call
      open: "This needs your approval in the admin: %{call}"
      request: Request
      caller: Asked by
      tool: Tool
      records: Records
      cascade: This also deletes one or more %{resource} records.
      possible_cascade: This deletes too many rows to check, and %{resource} records may be among them.
      asked: Asked
      expires: Expires
      approve: Approve
      reject: Reject
      back: Back to MCP
      take_back: Take the approval back…
      take_back_question: It has not run yet, and will not if you reject it now.
      too_late: This call had already been decided, or can no longer run.
      states:
        pending: An agent wants to make this call as you. Approving lets it run once.
        approved: You approved this call, and it has not run yet. Tell the agent to send it again.
        rejected: You rejected this call. It will not run.
        running: You approved this call, and it has started.
        spent: You approved this call, and it has run.
        part: You approved this call, and the app did only part of it.
        unconfirmed: You approved this call, but it was not seen to do anything. The app may have declined.
        failed: You approved this call, but it did not succeed. The activity list has anything that it did.
        used: You approved this call, and it was started. The activity list has its outcome.
        revoked: The token that asked for this has been revoked or has expired, so it cannot run.
        changed: A record has changed since this was asked for, so it cannot run. The agent must ask again.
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
        one: Queues the job “%{job}”
        other: Queues the job “%{job}” %{count} times
    arguments:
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
    values:
      ticked: "Yes"
      unticked: "No"
      unreadable: (not shown)
    not_undone:
      deleted:
        one: 1 deleted record cannot be brought back.
        other: "%{count} deleted records cannot be brought back."
      mails:
        one: 1 email has been sent.
        other: "%{count} emails have been sent."
      jobs: "Jobs that were queued are not recalled: %{names}."
      actions: "These actions declare no undo, so what they did stays: %{names}."
      created: "New records stay where agents may not delete them: %{names}."
      comments:
        one: 1 comment stays.
        other: "%{count} comments stay."
      fields: "The earlier value of a secret, a file or a field that the form did not show is not kept: %{names}."
      also_changed: "What the app's callbacks changed is not put back: %{names}."
      callbacks: Other rows that the app or its callbacks wrote stay, unless the undo itself changes them.
      unreadable:
        one: 1 record is gone, or can no longer be read.
        other: "%{count} records are gone, or can no longer be read."
      expired: Old values are kept for only %{days} days.
      failed:
        one: What 1 failed update wrote stays.
        other: What %{count} failed updates wrote stays.
      unfinished:
        one: 1 call never finished, so what it did is not known.
        other: "%{count} calls never finished, so what they did is not known."
    plan:
      apply:
        one: Apply a plan of 1 item
        other: Apply a plan of %{count} items
      summary:
        create: Create %{records}
        update: "%{records}"
        destroy: Delete %{records}
        add_comment: Comment on %{records}
        action: "%{action}, for %{records}"
        various: various values
      title: Plan
      undo_title: Undo
      under_way: Running now
      summary_title: Summary
      items:
        one: 1 item
        other: "%{count} items"
      progress: Progress
      elsewhere: It was made at %{place}. Open this page on that host to see its records.
      not_undone: This will not be undone
      no_undo: That cannot be undone. %{reason}
      run: Undo now
      go_on: Go on
      stop: Stop
      release: Let it go on
      release_step: Let it go on…
      release_question: The rest of its items can then be run.
      line: line %{line} of the file
      only_problems:
        one: Show only the 1 with a problem
        other: Show only the %{count} with a problem
      previous: Previous
      next: Next
      counts:
        ready: "%{count} ready"
        problems: "%{count} with a problem, which will not run"
        applied: "%{count} applied"
        failed: "%{count} failed"
        skipped: "%{count} skipped"
        remaining: "%{count} remaining"
        unconfirmed: "%{count} of the applied not confirmed"
        died: "%{count} of the failed cut off midway"
      states:
        checking: Its items are being checked. Nothing has run.
        ready: It has been checked. Nothing has run.
        ready_for_you: Nothing has been undone yet. Look over what it will restore.
        pending: An agent wants to make these changes as you. Approving lets each run once.
        approved: You approved this plan, and it has not started yet. Tell the agent to apply it.
        rejected: You rejected this plan. It will not run.
        running: It is running.
        done: It has finished.
        lapsed: It lapsed after an hour unused, and no more of it can run.
        revoked: Its token has been revoked or has expired, so no more of it can run.
        stopped_person: You stopped it. An item that had started is still finished.
        stopped_failures: It stopped after five failures in a row.
        stopped_access: It stopped, because you or its token may no longer do this.
        stopped_limit: It stopped at the limit of changed records an hour.
        stopped_fault: It stopped, because the audit trail could not be written.
      badges:
        done: Done
        part: Partly done
        failed: Failed
        running: Running
        stopped: Stopped
      item_states:
        unchecked: Not checked yet
        problem: Will not run
        running: Running
        applied: Applied
        unconfirmed: Not confirmed
        failed: Failed
        died: Cut off midway
    records:
      new: New %{resource}
      a_new: a new %{resource}
      more: "%{count} more"
      closed: (gone, or no longer open to you)
      created: Created
      updated: Changed
      deleted: Deleted
    activity:
      did: "%{agent} %{deed}."
      tried: "%{agent} tried to %{deed}."
      asked: "%{agent} asked to %{deed}."
      started: "%{agent} started to %{deed}."
      repeated: "%{agent} asked again to %{deed}, and was given the first answer."
      previewed: "%{agent} asked what would happen if it were to %{deed}. Nothing was kept."
      plan: "%{agent} ran a plan:"
      undo: "%{agent} ran an undo:"
      past:
        create: created %{records}
        update: changed %{records}
        destroy: deleted %{records}
        add_comment: commented on %{records}
        action: ran “%{action}” on %{records}
        alone: ran “%{action}”
      present:
        create: create %{records}
        update: change %{records}
        destroy: delete %{records}
        add_comment: comment on %{records}
        action: run “%{action}” on %{records}
        alone: run “%{action}”
    calls:
      title: Activity
      empty: No agent has changed anything as you yet. Reads are not listed.
      none: There are no such calls.
      link: Activity
      all: Show all
      filters:
        token_id: Token
        resource: Resource
        day: Day
        any: Any
        apply: Filter
      sent: What was sent
      elsewhere: at %{place}
      no_effects: None seen
      more: "%{count} more"
      only_first: Only the first %{count} are listed.
      undo: Undo…
      undone: Undone
      partly_undone: Partly undone
      rows:
        one: 1 database row in all
        other: "%{count} database rows in all"
      newer: Newer
      older: Older
    outcomes:
      ok: Done
      part: Partly done
      unchanged: Nothing to change
      unconfirmed: No effect seen
      preview: Preview
      replayed: Not run again
      rejected: You rejected it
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
        one: Queued the job “%{job}”
        other: Queued the job “%{job}” %{count} times
