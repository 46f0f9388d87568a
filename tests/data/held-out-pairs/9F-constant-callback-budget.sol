// The callback gets a constant gas budget through a helper; the fix uses the budget that each requester states.
pragma solidity 0.8.39;

interface IConsumer {
    function onWeather(int256 celsius) external;
}

contract WeatherOracle {
    uint256 private constant DEFAULT_BUDGET = 60_000; //-
    mapping(address => uint256) private budgets; //+
    mapping(address => bool) public waiting;
    address public immutable station = msg.sender;

    function request() external { //-
    function request(uint256 budget) external { //+
        budgets[msg.sender] = budget; //+
        waiting[msg.sender] = true;
    }

    function answer(address consumer, int256 celsius) external {
        require(msg.sender == station && waiting[consumer], "denied");
        waiting[consumer] = false;
        _call(consumer, celsius, DEFAULT_BUDGET); //-
        _call(consumer, celsius, budgets[consumer]); //+
    }

    function _call(address consumer, int256 celsius, uint256 budget) private {
        IConsumer(consumer).onWeather{gas: budget}(celsius);
    }
}
