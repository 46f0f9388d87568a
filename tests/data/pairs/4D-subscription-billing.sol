// One subscriber who revokes the allowance reverts the billing run; the fix suspends that subscriber.
pragma solidity 0.8.39;

interface IERC20 { function transferFrom(address f, address t, uint256 v) external returns (bool); }

contract Billing {
    IERC20 public immutable token;
    address public immutable merchant = msg.sender;
    address[] public customers;
    mapping(address => bool) public active;
    uint256 public nextRun;
    constructor(IERC20 t) { token = t; }

    function enrol() external {
        require(customers.length < 80 && !active[msg.sender], "refused");
        active[msg.sender] = true;
        customers.push(msg.sender);
    }

    function bill() external {
        require(block.timestamp >= nextRun, "early");
        nextRun = block.timestamp + 30 days;
        for (uint256 i; i < customers.length; ++i) {
            address c = customers[i];
            if (!active[c]) continue;
            (bool ok, bytes memory out) = address(token).call(abi.encodeCall(IERC20.transferFrom, (c, merchant, 10e6)));
            if (!ok || (out.length == 32 && bytes32(out) == 0)) {
                revert("charge failed"); //-
                active[c] = false; //+
            }
        }
    }
}
