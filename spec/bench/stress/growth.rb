# frozen_string_literal: true

# Compares the same work at its usual size and at ten times it.
module Growth
  # By the kind of steps: the app at each size, and each step with how much more it then has to do.
  TOOLS = {
    "Resource" => [[{ resources: 10 }, { resources: 100 }],
                   { list_resources: 10, search: 10, describe_resource: 1, describe_form: 1, view: 1 }],
    "Row" => [[{ orders: 20_000 }, { orders: 200_000 }],
              { query: 10, search: 10, aggregate: 10, export: 10, download: 10, upload: 10 }],
    # `show` gives 50 comments at most, but the database sorts them all.
    "Record" => [[{}, {}], { create: 10, destroy: 10, add_comment: 1, show: 2, update: 1, history: 10 }],
    "Plan" => [[{}, {}], { plan_changes: 10, show_plan: 1, apply_plan: 10, plan_undo: 10, apply_undo: 10 }],
    "Import" => [[{}, {}], { csv: 10, apply_import: 10, xlsx: 10, edited_export: 10 }]
  }.freeze
  # xsv's parser leaves tens of megabytes for the collector.
  MOST_MEMORY = Hash.new(1.2).merge("Import" => 1.3).freeze

  def self.of_requests
    base = Worker.new(gem: "ours", resources: 100, orders: 20_000)
    large = Worker.new(gem: "ours", resources: 1000, orders: 200_000)
    request("5,000 tools, listed", [base, "list"], [large, "list"])
    request("5,000 tools, one called", [base, "member"], [large, "member"], work: 1)
    request("1,000 batch ids", [base, "batch 100"], [base, "batch 1000"])
    memory = large.ask("megabytes") / base.ask("megabytes")
    verdict("the process has #{memory.round(1)} x the memory", memory < 10)
    [base, large].each(&:close)
  end

  # Each size has a process of its own, since Ruby keeps the memory that it has once needed. Gives the built-in
  # tools that were not called.
  def self.of_steps(kind)
    apps, work = TOOLS.fetch(kind)
    steps = "#{kind}Steps"
    workers = apps.map { |app| Worker.new(gem: "ours", every_tool: true, **app) }
    workers.each { |worker| worker.ask("warm_up", steps, work.keys) }
    work.each do |step, more|
      usual, large = workers.zip([1, 10]).map { |worker, scale| worker.ask("measure", steps, step, scale) }
      judge("#{step}, #{large[:size]}", usual, large, more, memory: (MOST_MEMORY[kind] if apps.none? { |app| app.key?(:resources) }))
    end
    workers.last.ask("uncalled").tap { workers.each(&:close) }
  end

  def self.request(title, *sizes, work: 10)
    samples = sizes.map do |worker, workload|
      worker.ask("time", workload, "ours", 10)
      Array.new(5) { worker.ask("time", workload, "ours", 2) }.sort_by { |sample| sample[:ms] }[2]
    end
    judge(title, *samples, work, memory: nil)
  end

  def self.judge(title, usual, large, work, memory:)
    time, objects = %i[ms objects].map { |figure| large[figure].fdiv(usual[figure]) }
    line = format("%<title>-36s %<ms>8.1f ms %<time>5.1f x the time %<objects>5.1f x the objects", title:, ms: large[:ms], time:, objects:)
    line += "  #{usual[:megabytes].round} to #{large[:megabytes].round} MB" if memory
    # A larger heap makes each collection dearer, so time has some room.
    verdict(line, time < work * 1.5 && objects < work * 1.05 && (!memory || large[:megabytes] < usual[:megabytes] * memory))
  end
end
