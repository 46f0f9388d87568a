// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract DepositBook {
    uint256 public total;
    mapping(address => uint256) public deposits;

    function deposit() external payable {
        deposits[msg.sender] += msg.value;
        total += msg.value;
    }

    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        total -= amount;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}

contract DepositGateway {
    struct Settings {
        address implementation;
    }

    address private immutable admin = msg.sender;

    event Upgraded(address indexed implementation);

    constructor() {
        _settings().implementation = address(new DepositBook());
    }

    fallback(bytes calldata input) external payable returns (bytes memory) {
        (bool ok, bytes memory output) = _settings().implementation.delegatecall(input);
        require(ok, "Call failed");
        return output;
    }

    function upgradeTo(address next) external {
        require(msg.sender == admin, "Not the admin");
        require(next.code.length > 0, "No code");
        _settings().implementation = next;
        emit Upgraded(next);
    }

    function _settings() private pure returns (Settings storage s) {
        bytes32 position = bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);
        assembly {
            s.slot := position
        }
    }
}
