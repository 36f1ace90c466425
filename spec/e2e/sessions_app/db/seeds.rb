# frozen_string_literal: true

User.create!(email_address: "admin@example.com", password: "password", admin: true)
User.create!(email_address: "customer@example.com", password: "password")
